import { GoogleAuth } from 'google-auth-library';
import { messageOf, UserError } from '../../user-error';

/**
 * Default credentials from GOOGLE_APPLICATION_CREDENTIALS or gcloud's own file. The library's last resort, a cloud
 * machine's metadata server, is left out: a pasted address should not borrow the identity of the machine.
 */
class PersonalCredentials extends GoogleAuth {
  override async _checkIsGCE(): Promise<boolean> {
    return false;
  }
}

/** The headers that sign a request in; undefined if there are no credentials. */
export async function googleAuthHeaders(): Promise<Record<string, string> | undefined> {
  // Reading needs no project, but without one the library would run gcloud and ask the metadata server for it.
  const auth = new PersonalCredentials({
    projectId: 'unused',
    scopes: 'https://www.googleapis.com/auth/devstorage.read_only',
  });
  try {
    return Object.fromEntries(await auth.getRequestHeaders());
  } catch (error) {
    const message = messageOf(error);
    if (message.startsWith('Could not load the default credentials')) return undefined;
    // A JSON error quotes the file, which holds a secret.
    const cause = /JSON/.test(message) ? 'their file is not a valid credentials file' : message.slice(0, 300);
    throw new UserError(
      'forbidden',
      `Google's default credentials do not work (${cause}). Run "gcloud auth application-default login".`,
    );
  }
}
