package wakeline.watchdog.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import wakeline.watchdog.SettingValue;

class YamlDocumentTest {
  static List<Arguments> removals() {
    return List.of(
        arguments("g:\n  k: 5 # five\n  # next\n  a: 1\n", "g:\n  # five\n  # next\n  a: 1\n"),
        arguments("g: # mine\r\n  k: '# no' # 😀\r\nz: 1\r\n", "# mine\r\n  # 😀\r\nz: 1\r\n"),
        arguments("g:\n  k: | # why\n    # no\n\n    5\n  a: 1\n", "g:\n  # why\n  a: 1\n"),
        arguments("g: {\n  k: 5 # five\n}\n", "  # five\n"),
        arguments("{g: {k: 5 # five\n}}\n", "{g: { # five\n}}\n"),
        arguments("g:\n  a: |\n    text\n  k: 5", "g:\n  a: |\n    text\n"),
        arguments(
            "e: 😀\r\ng:\r\n    a: 1\r\n    k: '5'\r\nz: y", "e: 😀\r\ng:\r\n    a: 1\r\nz: y"),
        arguments("\uFEFFg:\n  k: 5\nz: 1\n", "\uFEFFz: 1\n"),
        arguments("g:\n  k:\n  a: 1", "g:\n  a: 1"),
        arguments("g:\n  a: 1\n  k: 5", "g:\n  a: 1"),
        arguments("g:\n  k:\n  - 1\n  - 2\n  # next\n  a: 1\n", "g:\n  # next\n  a: 1\n"),
        arguments("g:\n  k: |\n    5\n  a: 1\n", "g:\n  a: 1\n"),
        arguments("g: {k: 5, a: 1}\n", "g: {a: 1}\n"),
        arguments("g: {a: 1, k: 5}\n", "g: {a: 1}\n"),
        arguments("n: &n 5\ng: {k: *n, a: 1}\n", "n: &n 5\ng: {a: 1}\n"),
        arguments("n: &n 5\ng:\n  k: *n\n  a: 1\n", "n: &n 5\ng:\n  a: 1\n"),
        arguments("g:\n  k: 5\n# models\nz: 1\n", "# models\nz: 1\n"),
        arguments("g:\n  k: 5\n", ""),
        arguments("k: 5\n", "k: 5\n"));
  }

  @ParameterizedTest
  @MethodSource("removals")
  void removesOneKeyAndLeavesTheRestAsItWas(String before, String after) throws IOException {
    assertThat(new YamlDocument(before).without("g.k").text()).isEqualTo(after);
  }

  @Test
  void refusesToReplaceAValueWithACommentInside() {
    assertThatThrownBy(
            () ->
                new YamlDocument("g:\n  k:\n  - 1 # one\n  - 2\n")
                    .with("g.k", new SettingValue.Amount(5)))
        .hasMessageContaining("g.k cannot be set");
  }

  @Test
  void refusesToRemoveAKeyThatSomethingElseShares() {
    for (String text :
        List.of(
            "g: &g {k: 5, a: 1}\nh: *g\n",
            "b: &b {k: 5}\ng: {<<: *b, a: 1}",
            "g: {k: &n 5}\nh: *n")) {
      assertThatThrownBy(() -> new YamlDocument(text).without("g.k"))
          .hasMessageContaining("g.k cannot be removed");
    }
  }
}
