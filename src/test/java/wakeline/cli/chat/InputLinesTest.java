package wakeline.cli.chat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputLinesTest {
  @ParameterizedTest
  @ValueSource(strings = {"y", "hi", "hey", "hello"})
  void aTypedLineIsReturnedWithoutReadingTheNext(String typed) throws IOException {
    var keyboard =
        new SequenceInputStream(
            new ByteArrayInputStream((typed + "\n").getBytes(ISO_8859_1)),
            new InputStream() {
              @Override
              public int read(byte[] bytes, int offset, int length) {
                return read();
              }

              @Override
              public int read() {
                throw new AssertionError("This read would wait for the user.");
              }
            });

    assertThat(new InputLines(keyboard).next()).contains(new InputLines.Line(1, typed, true));
  }

  @Test
  void aBadByteAtTheStartOfALineSparesTheLineBefore() throws IOException {
    var lines = new InputLines(new ByteArrayInputStream("ok\nÿ\n".getBytes(ISO_8859_1)));

    assertThat(lines.next()).contains(new InputLines.Line(1, "ok", true));
    assertThat(lines.next()).contains(new InputLines.Line(2, "", false));
  }
}
