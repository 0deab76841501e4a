package wakeline.cli.chat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.cli.common.Terminal;

class ChatPrinterTest {
  @Test
  void aTurnWhoseEndingIsUnknownKeepsItsTextAndIsNotCalledAnsweredOrStopped() {
    var out = new StringWriter();
    var err = new StringWriter();
    var terminal =
        new Terminal(
            InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err), Map.of());

    new ChatPrinter(terminal, true)
        .reply("chat", new TurnResult("go", TurnEnding.UNKNOWN, "1 2", ""));

    var output = new ChatOutput(out.toString(), err.toString());
    assertThat(output.each("reply", "status")).containsExactly("unknown");
    assertThat(output.replies()).containsExactly("1 2");
    assertThat(output.err()).contains("may be incomplete").doesNotContain("stopped");
  }
}
