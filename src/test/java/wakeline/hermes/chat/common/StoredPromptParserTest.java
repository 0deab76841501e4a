package wakeline.hermes.chat.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.Entry;

class StoredPromptParserTest {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Look\n@image:`/home/a b/x y.png`",
        "Look\n@image:\"C:\\Users\\a b\\x y.png\"\ndata:image/png;base64,AAAA",
        "Look\n\n[Image attached at: /tmp/x y.png]\ndata:image/png;base64,AAAA",
        "[The user attached an image:\nA [red] dot.]\n[You can examine it with vision_analyze using image_url: /tmp/x y.png]\n\nLook",
        "Look\n\n--- Attached Context ---\n\n📄 @file:`.hermes/x y.png` (3 tokens)\n```\n@file:inside.txt\n```",
        "Look\n\n@file:`/a/x y.png`\n\n--- Attached Context ---\n\n📎 @file:`/a/x y.png` (image/png, 1 KB)"
      })
  void eachWayOfStoringAnAttachmentReadsAsTheWordsAndItsName(String stored) {
    assertThat(StoredPromptParser.parse(stored).text()).isEqualTo("Look\n\nAttached: x y.png");
    assertThat(StoredPromptParser.parse(stored).typed()).isEqualTo("Look");
    assertThat(StoredPromptParser.parse(stored).attachments())
        .singleElement()
        .satisfies(
            file -> {
              assertThat(file.isImage()).isEqualTo(!stored.contains("@file:"));
              assertThat(file.handle())
                  .matches(file.isImage() ? "[/C].*x y\\.png" : "@file:`.*x y\\.png`");
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"mail me@file:8080", "[image]", "a\n\n--- Attached Context ---\nof my own @ home"})
  void otherWordsAreLeftAlone(String stored) {
    assertThat(StoredPromptParser.parse(stored).text()).isEqualTo(stored);
  }

  @Test
  void aPreviewEndsWhereItsAttachmentsBegin() {
    assertThat(StoredPromptParser.asTitle("Read this @file:.hermes/desk..."))
        .isEqualTo("Read this");
    assertThat(StoredPromptParser.asTitle("[The user attached an image: A red...")).isEmpty();
    assertThat(StoredPromptParser.asTitle("Mail me@file:x [soon]"))
        .isEqualTo("Mail me@file:x [soon]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n\n@file:a.md\n\n@file:b.pdf"})
  void noLineOfAFileBecomesAnAttachment(String references) {
    String content =
        """
        - @file:private.txt: see there
        @image:/private.png
        [Image attached at: /private.png]
        ```

        📄 @file:secret.txt (1 tokens)
        ```
        😀😀😀😀😀😀😀😀
        ```

        📎 @file:k (""";
    String stored =
        "Look%s\n\n--- Attached Context ---\n\n📄 @file:a.md (%d tokens)\n```\n%s\n```\n\n📎 @file:b.pdf (application/pdf, 1 KB)\n@image:/mine.png"
            .formatted(references, Math.ceilDiv(content.codePoints().count(), 4), content);

    assertThat(StoredPromptParser.parse(stored).handles())
        .containsExactlyInAnyOrder("@file:a.md", "@file:b.pdf", "/mine.png");
    assertThat(StoredPromptParser.parse(stored).typed()).isEqualTo("Look");
  }

  @Test
  void aReferenceThatStaysInItsSentenceIsNoAttachment() {
    String stored =
        "compare @file:a.txt with it\n\n--- Attached Context ---\n\n📄 @file:a.txt (1 tokens)\n```\nx\n```";

    assertThat(StoredPromptParser.parse(stored))
        .isEqualTo(new Entry.Prompt("compare @file:a.txt with it"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n\n@file:`x y.csv`"})
  void aFileThatHermesCouldNotReadSaysSo(String reference) {
    Entry.Prompt prompt =
        StoredPromptParser.parse(
            "Look" + reference + "\n\n--- Context Warnings ---\n- @file:`x y.csv`: file not found");

    assertThat(prompt.text())
        .isEqualTo("Look\n\nAttached: x y.csv\n\nHermes could not read x y.csv: file not found");
    assertThat(prompt.typed()).isEqualTo("Look");
    assertThat(prompt.handles()).containsExactly("@file:`x y.csv`");
  }

  @ParameterizedTest
  @CsvSource({
    "@diff, 🧾 git diff",
    "@staged, 🧾 git diff --staged",
    "@git:3, 🧾 git log -3 -p",
    "@folder:src, 📁 @folder:src",
    "@url:https://example.com/a, 🌐 @url:https://example.com/a"
  })
  void whatAReferenceStoodForIsNotTakenForTheUsersWords(String reference, String heading) {
    String content = "see @file:private.txt\n@image:/private.png";
    String body = heading.startsWith("🧾") ? "```diff\n" + content + "\n```" : content;
    String context =
        "\n\n--- Attached Context ---\n\n%s (%d tokens)\n%s\n@image:/h/attachments/mine.png"
            .formatted(heading, Math.ceilDiv(content.length(), 4), body);

    for (String kept : List.of("review", "review " + reference)) {
      Entry.Prompt prompt = StoredPromptParser.parse(kept + context);

      assertThat(prompt.typed()).isEqualTo("review " + reference);
      assertThat(prompt.handles()).containsExactly("/h/attachments/mine.png");
    }
  }

  @Test
  void filesOfOneNameAreBothKept() {
    Entry.Prompt prompt =
        StoredPromptParser.parse(
            "compare\n\n--- Attached Context ---\n\n📎 @file:a/n.pdf (1 KB)\n\n📎 @file:b/n.pdf (1 KB)");

    assertThat(prompt.handles()).containsExactly("@file:a/n.pdf", "@file:b/n.pdf");
    assertThat(prompt.typed()).isEqualTo("compare");
  }
}
