package wakeline.io;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Words for an exception. The JDK's message for most file errors is only the path. */
public final class Errors {
  private Errors() {}

  /** Returns text that can be shown on its own. */
  public static String message(Throwable error) {
    if (error instanceof FileSystemException refusal && refusal.getFile() != null) {
      return "Cannot use " + refusal.getFile() + ": " + reason(refusal) + ".";
    }
    return requireNonNullElse(error.getMessage(), error.getClass().getSimpleName());
  }

  /** Returns the cause of a file error, in words that fit after "Cannot write FILE:". */
  public static String reason(IOException error) {
    return switch (error) {
      case AccessDeniedException _ -> "permission was denied";
      case NoSuchFileException _ -> "it or its folder does not exist";
      case FileAlreadyExistsException _, NotDirectoryException _ -> "a file is in the way";
      case FileSystemException other -> requireNonNullElse(other.getReason(), "the system refused");
      default -> message(error);
    };
  }
}
