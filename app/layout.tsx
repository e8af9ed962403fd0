import type { Metadata, Viewport } from 'next';
import type { ReactNode } from 'react';
import { APPLY_SAVED_THEME } from '@/components/shell/theme';
import './globals.css';

export const metadata: Metadata = {
  title: 'Skillyard',
  description: 'A playground and agent simulator for Agent Skills',
  referrer: 'no-referrer',
};

export const viewport: Viewport = { interactiveWidget: 'resizes-content' };

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <script>{APPLY_SAVED_THEME}</script>
      </head>
      <body>{children}</body>
    </html>
  );
}
