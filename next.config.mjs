/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // The server is on loopback, where compressing costs more than it saves and holds back event streams.
  compress: false,
  images: { unoptimized: true },
  // `npm run typecheck` does this, with a compiler that Next cannot drive.
  typescript: { ignoreBuildErrors: true },
  experimental: { preloadEntriesOnStart: false },
};
