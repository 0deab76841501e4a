package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.chat.model.Entry;
import wakeline.chat.model.Todo;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.rig.SampleMarkdown;

@ExtendWith(RealHermesExtension.class)
class TurnDetailsIT {

  @Test
  void reasoningToolsTodosAndUsageOutlastTheirTurn(RealHermes hermes) throws IOException {
    try (var client = new BlockingClient(ClientFactory.PRODUCT, hermes.url(), hermes.token())) {
      client.openNewChat();
      client.say("show off");
      client.say("thanks");
      client.await("history", () -> client.view().running() == null);

      List<Entry> history = client.view().history();
      assertThat(history).hasSize(7).contains(new Entry.Reply(SampleMarkdown.text()));
      var thought = (Entry.Reasoning) history.get(1);
      assertThat(thought.text()).startsWith("The user wants a tour.").endsWith("in Markdown.");
      assertThat(((Entry.Tool) history.get(2)).todos())
          .hasSize(3)
          .contains(new Todo("Show some Markdown", Todo.State.IN_PROGRESS));
      var command = (Entry.Tool) history.get(3);
      assertThat(command.arguments()).isEqualTo("command: echo Hello from the shell");
      assertThat(command.result()).isEqualTo("Hello from the shell");
      assertThat(command.failed()).isFalse();
      assertThat(command.took()).isPositive();
      assertThat(client.view().usage().contextUsed()).isBetween(24_000L, 25_000L);
      assertThat(client.view().usage().contextSize()).isEqualTo(1_000_000);
    }
  }
}
