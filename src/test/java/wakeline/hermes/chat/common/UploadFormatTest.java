package wakeline.hermes.chat.common;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.chat.model.Attachment;
import wakeline.io.Json;
import wakeline.link.CallResult;

class UploadFormatTest {
  private static final Attachment FILE = new Attachment("f", "a", "text/plain", 1, "");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          /work/a.txt     | @file:/work/a.txt
          /my work/a.txt  | @file:`/my work/a.txt`
          /work/a`b.txt   | @file:"/work/a`b.txt"
          /work/why?      | @file:`/work/why?`
          /work/log-10:30 | @file:`/work/log-10:30`
          C:\\work\\a.txt | @file:C:\\work\\a.txt
          """)
  void aHandleNamesItsFileFromAnyFolder(String path, String handle) {
    var reply = Json.object().put("path", path).put("ref_text", "@file:relative");

    assertThat(UploadFormat.handle(new CallResult.Ok<>(reply), FILE))
        .isEqualTo(new CallResult.Ok<>(handle));
    assertThat(UploadFormat.path(handle)).isEqualTo(path);
  }
}
