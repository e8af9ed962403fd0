import { isUserError, UserError, type UserErrorCode } from '../../user-error';

const NO_PERMISSION: [UserErrorCode, string] = ['forbidden', 'It is read-only, or you lack the permission.'];
const NOT_A_FOLDER: [UserErrorCode, string] = ['conflict', 'A part of its path is a file, not a folder.'];

const CAUSES: Record<string, [UserErrorCode, string]> = {
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: ['forbidden', 'The disk is read-only.'],
  ENOSPC: ['unavailable', 'The disk is full.'],
  EDQUOT: ['unavailable', 'Your quota on the disk is used up.'],
  EFBIG: ['unavailable', 'The system does not allow a file of that size.'],
  EBUSY: ['unavailable', 'Another program holds it.'],
  ENOENT: ['not_found', 'It is no longer there.'],
  ENAMETOOLONG: ['invalid', 'The name is too long.'],
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
};

/** Runs `work`, and turns a failure of the disk into "Could not <deed>." and its cause. */
export function onDisk<Result>(deed: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { code, errno } = error as NodeJS.ErrnoException;
    if (isUserError(error) || code === undefined || errno === undefined) throw error;
    const [kind, cause] = CAUSES[code] ?? ['unavailable', `The system answered ${code}.`];
    throw new UserError(kind, `Could not ${deed}. ${cause}`);
  }
}
