package wakeline.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import org.junit.jupiter.api.Test;

class ErrorsTest {
  @Test
  void aFileErrorNamesItsCauseAsWellAsItsPath() {
    assertThat(Errors.message(new AccessDeniedException("/a")))
        .isEqualTo("Cannot use /a: permission was denied.");
    assertThat(Errors.message(new FileSystemException("/a", null, "No space left on device")))
        .isEqualTo("Cannot use /a: No space left on device.");
  }

  @Test
  void aMessageForTheUserStaysAsItIs() {
    assertThat(Errors.message(new UserFacingException("Sign in again.")))
        .isEqualTo("Sign in again.");
  }

  @Test
  void anExceptionWithoutAMessageIsNamed() {
    assertThat(Errors.message(new EOFException())).isEqualTo("EOFException");
  }
}
