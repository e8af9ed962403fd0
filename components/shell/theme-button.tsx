import { Monitor, Moon, Sun } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '@/components/ui/button';
import { THEME_KEY } from './theme';

const THEMES = {
  system: { icon: Monitor, next: 'dark' },
  dark: { icon: Moon, next: 'light' },
  light: { icon: Sun, next: 'system' },
} as const;

export function ThemeButton(): ReactNode {
  const [theme, setTheme] = useState(document.documentElement.dataset.theme);
  const current = theme === 'dark' || theme === 'light' ? theme : 'system';
  const { icon, next } = THEMES[current];

  function change(): void {
    document.documentElement.dataset.theme = next;
    setTheme(next);
    localStorage.setItem(THEME_KEY, next);
  }

  return <IconButton icon={icon} label={`Theme: ${current}. Change to ${next}`} onClick={change} />;
}
