import type { GeminiPart } from './mock-gemini';
import type { Wire } from './mock-server';

interface SampleCall {
  name: string;
  args: object;
}

function opening(skill_name: string): SampleCall[] {
  return [
    { name: 'list_skills', args: {} },
    { name: 'load_skill', args: { skill_name } },
  ];
}

/** The calls that each of the four sample prompts leads to, in order. */
export const SAMPLE_PATHS: Record<string, SampleCall[]> = {
  'What are the support hours for Tokyo?': [
    ...opening('support-hours-skill'),
    { name: 'get_timezone', args: { location: 'Tokyo' } },
    {
      name: 'load_skill_resource',
      args: { skill_name: 'support-hours-skill', file_path: 'references/support_policy.txt' },
    },
  ],
  'What is the current weather in SF?': [
    ...opening('weather-skill'),
    { name: 'load_skill_resource', args: { skill_name: 'weather-skill', file_path: 'references/weather_info.md' } },
  ],
  'Can you fetch the current humidity for Mountain View?': [
    ...opening('weather-skill'),
    {
      name: 'run_skill_script',
      args: { skill_name: 'weather-skill', file_path: 'scripts/get_humidity.py', args: { location: 'Mountain View' } },
    },
  ],
  'What is the wind speed in Seattle?': [
    ...opening('weather-skill'),
    { name: 'get_wind_speed', args: { location: 'Seattle' } },
  ],
};

/** For `startMockGemini`: makes a sample prompt's calls one at a time, then repeats the last result. */
export function playSamples({ contents }: Wire): GeminiPart[] {
  const start = contents.findLastIndex((message: Wire) => message.role === 'user' && message.parts[0].text);
  const path = SAMPLE_PATHS[contents[start].parts[0].text];
  if (!path) return [{ text: 'This mock knows only the sample prompts.' }];
  const next = path[(contents.length - start - 1) / 2];
  if (next) return [{ functionCall: next, thoughtSignature: btoa(`step ${contents.length}`) }];
  const { stdout, content, ...rest } = contents.at(-1).parts[0].functionResponse.response;
  return [{ text: `Here is what I found: ${stdout ?? content ?? JSON.stringify(rest)}` }];
}
