// The two places from which the project's scripts install programs.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { findOnPath, run, stop } from './shell.mjs';

/** Returns whether it could: it takes root, on Debian or a relative. */
export function installFromDebian(packages) {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  // Test files run in parallel, and apt fails rather than waits while another copy runs.
  const runApt = (...args) => run('flock', ['/var/lock/betahat-apt', 'apt-get', ...args], { env });
  runApt('update', '-q');
  runApt('install', '-qy', '--no-install-recommends', ...packages);
  return true;
}

export function installFromCondaForge(prefix, packages) {
  const installer = findOnPath('micromamba', 'mamba', 'conda') ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (!installer) stop('Install micromamba (see https://mamba.readthedocs.io), mamba or conda, then run this again.');
  run(installer, ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...packages]);
}

/** A per-user folder that changes whenever the pinned packages do. */
export function cacheFolderFor(pins) {
  const hash = createHash('sha256').update(JSON.stringify(pins)).digest('hex').slice(0, 12);
  return join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'betahat', hash);
}
