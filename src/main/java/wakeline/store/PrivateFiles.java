package wakeline.store;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps files from other users, whatever their folder allows. Windows has no such modes, and there
 * a file inherits the access list of the user's profile.
 */
final class PrivateFiles {
  private static final Logger LOG = LoggerFactory.getLogger(PrivateFiles.class);
  private static final Set<PosixFilePermission> OWNER =
      PosixFilePermissions.fromString("rw-------");

  private PrivateFiles() {}

  /** An existing file is never opened, because closing it would drop this process's locks on it. */
  static Path create(Path file) throws IOException {
    try {
      if (hasModes(file)) {
        Files.createFile(file, PosixFilePermissions.asFileAttribute(OWNER));
      } else {
        Files.createFile(file);
      }
    } catch (FileAlreadyExistsException e) {
      restrict(file);
    }
    return file;
  }

  /** Removes the permissions of other users, and adds none for the owner. */
  static void restrict(Path file) throws IOException {
    if (hasModes(file) && Files.isRegularFile(file)) {
      try {
        Set<PosixFilePermission> mode = Files.getPosixFilePermissions(file);
        if (mode.retainAll(OWNER)) {
          Files.setPosixFilePermissions(file, mode);
        }
      } catch (FileSystemException e) {
        // A FAT volume has no modes, and must still be usable.
        LOG.warn("Other users may be able to read {}", file, e);
      }
    }
  }

  private static boolean hasModes(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
