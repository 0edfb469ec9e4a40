// Every function that the page can run beside the table. Each takes a JobContext and one argument, and returns plain data.
import { dataJobs } from '../data/jobs.js';
import { modelJobs } from '../model/choose-model.js';
import { followJobs } from '../model/follow-edit.js';
import { migrationJobs } from '../model/migration.js';
import { readingJobs } from '../reading/jobs.js';
import { resultJobs } from '../results/jobs.js';
import type { JobContext } from './session.js';

type Job = (context: JobContext, argument: never) => unknown;

/** The jobs of a view that the first tables do not need. They load when one of them first runs. */
function createLazyJobs<Jobs extends Record<Name, Job>, Name extends string>(
  loadJobs: () => Promise<Jobs>,
  names: Name[],
): Pick<Jobs, Name> {
  const entries = names.map((name): [Name, Job] => [
    name,
    async (context, argument) => (await loadJobs())[name](context, argument),
  ]);
  return Object.fromEntries(entries) as Pick<Jobs, Name>;
}

export const jobs = {
  ...dataJobs,
  ...migrationJobs,
  ...followJobs,
  ...modelJobs,
  ...resultJobs,
  ...readingJobs,
  ...createLazyJobs(async () => (await import('../working/jobs.js')).workingJobs, ['working']),
  ...createLazyJobs(async () => (await import('../plots/jobs.js')).plotJobs, ['fitChart', 'diagnosticChart']),
  ...createLazyJobs(async () => (await import('../checks/jobs.js')).checkJobs, ['checks']),
  ...createLazyJobs(
    async () => (await import('../choosing/jobs.js')).choosingJobs,
    ['compare', 'testHypothesis', 'selectModels'],
  ),
  ...createLazyJobs(async () => (await import('../rcode/jobs.js')).rCodeJobs, ['rScript', 'rData']),
};
