package wakeline.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import wakeline.chat.view.Wait;
import wakeline.loop.FakeLoop;

class WaitReporterTest {
  private final FakeLoop loop = new FakeLoop();
  private final StringWriter err = new StringWriter();
  private Optional<Wait> current = Optional.empty();

  private void waitFor(Wait wait, int checks) {
    current = Optional.of(wait);
    loop.advance(WaitReporter.INTERVAL.multipliedBy(checks));
  }

  @Test
  void aShortWaitIsNotReportedAndALongOneOnlyWhenItChanges() {
    var out = new PrintWriter(new StringWriter());
    var terminal = new Terminal(InputStream.nullInputStream(), out, new PrintWriter(err), Map.of());
    new WaitReporter(loop, () -> current, terminal).start();
    loop.advance(WaitReporter.INTERVAL);

    waitFor(Wait.of(Wait.Reason.PING), 1);
    waitFor(Wait.of(Wait.Reason.LINK), 10);
    waitFor(new Wait(Wait.Reason.ATTACH, 20_000, 0), 2);
    waitFor(new Wait(Wait.Reason.ATTACH, 90_000, 0), 2);

    assertThat(err.toString().lines())
        .containsExactly(
            "Waiting. The gateway is not connected.",
            "Waiting. The gateway is opening this chat (20 kB).",
            "Waiting. The gateway is opening this chat (90 kB).");
  }
}
