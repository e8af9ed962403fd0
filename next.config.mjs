// A second line of defence: whatever text reaches the page, it can load nothing from elsewhere, and send nothing there.
const PAGE_POLICY = [
  "default-src 'self' blob: data:",
  "script-src 'self' 'unsafe-inline' blob:",
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  images: { unoptimized: true },
  // `npm run typecheck` does this, with a compiler that Next cannot drive.
  typescript: { ignoreBuildErrors: true },
  headers: () => [
    {
      source: '/',
      headers: [
        { key: 'content-security-policy', value: PAGE_POLICY },
        { key: 'referrer-policy', value: 'same-origin' },
      ],
    },
  ],
};
