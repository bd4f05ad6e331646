// Preloaded into a measured process. Its workers preload it too, and the last figure printed is the whole run's.
process.on('exit', () => console.error(`peak bytes: ${process.resourceUsage().maxRSS * 1024}`));
