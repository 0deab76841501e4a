package wakeline.rig;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import wakeline.chat.model.Entry;

/**
 * Prompts and replies as the app and the gateway each hold them, in a form that can be compared.
 */
public final class Transcripts {
  private Transcripts() {}

  public static List<Entry> spokenIn(List<Entry> history) {
    return history.stream()
        .filter(entry -> entry instanceof Entry.Prompt || entry instanceof Entry.Reply)
        .toList();
  }

  /**
   * Reads the chat that began with this short prompt, over a socket of its own. On old Hermes that
   * takes the chat's events away from the app, so it comes last.
   */
  public static List<Entry> atGateway(RealHermes hermes, String firstPrompt) {
    try (var wire = new WireClient(hermes.url(), hermes.token())) {
      List<String> ids =
          wire.result("session.list", Map.of("limit", 200))
              .path("sessions")
              .valueStream()
              .filter(row -> row.path("preview").asText().equals(firstPrompt))
              .map(row -> row.path("id").asText())
              .toList();
      if (ids.size() != 1) {
        throw new AssertionError(ids.size() + " chats begin with " + firstPrompt);
      }
      return wire.result("session.resume", Map.of("session_id", ids.getFirst()))
          .path("messages")
          .valueStream()
          .<Entry>mapMulti(
              (row, entries) -> {
                String text = row.path("text").asText().strip();
                switch (text.isEmpty() ? "" : row.path("role").asText()) {
                  case "user" -> entries.accept(new Entry.Prompt(text));
                  case "assistant" -> entries.accept(new Entry.Reply(text));
                  default -> {}
                }
              })
          .toList();
    }
  }

  /** The scripted answer to {@code count to N}. */
  public static String countTo(int last) {
    return IntStream.rangeClosed(1, last).mapToObj(String::valueOf).collect(joining(" "));
  }
}
