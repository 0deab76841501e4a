package wakeline.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The demo's sample of Markdown, for the scripted model, tests and the benchmark. */
public final class SampleMarkdown {
  private SampleMarkdown() {}

  public static String text() {
    try (InputStream text =
        SampleMarkdown.class.getResourceAsStream("/wakeline/demo/showcase.md")) {
      return new String(text.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text so many times over, a word to a token. */
  public static List<String> tokens(int rounds) {
    return List.of((text() + "\n\n").repeat(rounds).strip().split("(?<=\\S)(?=\\s)", -1));
  }
}
