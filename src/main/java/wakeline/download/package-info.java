/**
 * Fetches the pictures and files that a chat names, and keeps them for reading offline. {@link
 * wakeline.download.DownloadService} decides on the core loop, and works on background threads.
 */
@NullMarked
package wakeline.download;

import org.jspecify.annotations.NullMarked;
