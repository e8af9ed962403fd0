#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../package.json';

await new Command('skillyard').description('A playground for Agent Skills').version(version).parseAsync();
