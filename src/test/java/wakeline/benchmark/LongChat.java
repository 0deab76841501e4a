package wakeline.benchmark;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.rig.SampleMarkdown;

/** A seeded chat of prompts and Markdown replies. Each message bears its own tag. */
record LongChat(int messages) {
  private static final List<String> WORDS = List.of(SampleMarkdown.text().split("[^\\p{Alpha}]+"));

  ChatRecord record() {
    String id = "chat-" + messages;
    return new ChatRecord(id, new ChatIds(id, ""), messages + " messages", true, Instant.EPOCH);
  }

  String tag(int position) {
    return "m" + position + "of" + messages + "x";
  }

  List<Entry> history() {
    var random = new Random(messages);
    return IntStream.range(0, messages).mapToObj(position -> entry(position, random)).toList();
  }

  private Entry entry(int position, Random random) {
    String opening = tag(position) + " " + words(random, 12);
    if (position % 2 == 0) {
      return new Entry.Prompt(opening + "?");
    }
    String more =
        switch (position / 2 % 5) {
          case 0 -> "```python\nfor attempt in range(5):\n    print(\"retry\", attempt)\n```";
          case 1 ->
              "- **" + words(random, 2) + "** " + words(random, 8) + "\n- " + words(random, 9);
          case 2 -> "| Name | Count |\n|---|--:|\n| " + words(random, 3) + " | 12 |";
          default -> words(random, 40) + " `" + words(random, 1) + "`.";
        };
    return new Entry.Reply(opening + ".\n\n" + more);
  }

  private static String words(Random random, int count) {
    return random
        .ints(count, 1, WORDS.size())
        .mapToObj(WORDS::get)
        .collect(Collectors.joining(" "));
  }
}
