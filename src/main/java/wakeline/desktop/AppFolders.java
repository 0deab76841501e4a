package wakeline.desktop;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import wakeline.io.OperatingSystem;
import wakeline.io.UserFacingException;

/** Locates the app's files by each system's convention. */
public record AppFolders(Path data, Path logs) {

  /** Returns this user's folders. {@code WAKELINE_HOME} moves all of them. */
  public static AppFolders of(Map<String, String> environment) {
    return of(OperatingSystem.current(), environment, Path.of(System.getProperty("user.home")));
  }

  static AppFolders of(OperatingSystem os, Map<String, String> environment, Path home) {
    Optional<Path> override = path(environment, "WAKELINE_HOME").map(Path::toAbsolutePath);
    if (override.isPresent()) {
      return together(override.get());
    }
    return switch (os) {
      // The profile must not roam, or a second machine would send the outbox again.
      case WINDOWS ->
          together(
              path(environment, "LOCALAPPDATA")
                  .orElse(home.resolve("AppData/Local"))
                  .resolve("Wakeline"));
      case MAC ->
          new AppFolders(
              home.resolve("Library/Application Support/Wakeline"),
              home.resolve("Library/Logs/Wakeline"));
      case LINUX ->
          new AppFolders(
              xdg(environment, "XDG_DATA_HOME", home.resolve(".local/share")),
              xdg(environment, "XDG_STATE_HOME", home.resolve(".local/state")));
    };
  }

  public Path database() {
    return data.resolve("wakeline.db");
  }

  /** Returns the folder of the pictures and files that have been fetched. */
  public Path files() {
    return data.resolve("files");
  }

  public Path demo() {
    return data.resolve("demo");
  }

  /**
   * Creates the missing folders so that only their owner can read them. The data folder may already
   * exist and be shared, so each file in it must set its own permissions.
   *
   * @throws IOException with a sentence for the user
   */
  public void create() throws IOException {
    create(data);
    create(logs);
    create(demo());
    create(files());
  }

  private static void create(Path folder) throws IOException {
    try {
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } else {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      String reason =
          e instanceof FileAlreadyExistsException ? "a file is in the way" : "it is not writable";
      throw new UserFacingException(
          "Cannot create the folder "
              + folder
              + ": "
              + reason
              + ". WAKELINE_HOME can name another.",
          e);
    }
  }

  private static AppFolders together(Path root) {
    return new AppFolders(root, root.resolve("logs"));
  }

  private static Path xdg(Map<String, String> environment, String name, Path fallback) {
    return path(environment, name).filter(Path::isAbsolute).orElse(fallback).resolve("wakeline");
  }

  private static Optional<Path> path(Map<String, String> environment, String name) {
    return Optional.ofNullable(environment.get(name))
        .filter(value -> !value.isBlank())
        .map(Path::of);
  }
}
