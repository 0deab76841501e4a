package wakeline.hermes.config;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import wakeline.watchdog.Setting;

/** A random config.yaml, in pieces that each know whether an edit of one key may touch them. */
final class GeneratedConfig {
  enum Role {
    OTHER,
    TWIN,
    /** The headings of sections that hold nothing but the key. */
    HEADING,
    /** What stands before and after the value, and goes with it. */
    KEY,
    VALUE
  }

  private record Piece(Role role, String text) {}

  private static final List<String> VALUES =
      List.of(
          "7", "7.0", "'7'", "\"7\"", "off", "null", "~", "banana", "[1, 2]", "{a: 1}", "!!str 7",
          "*seven");
  private static final List<String> NEIGHBOURS =
      List.of(
          "NAME: 1",
          "NAME:",
          "NAME: 'it''s # no comment'",
          "NAME: \"caf\u00e9 😀\"   # 日本語",
          "NAME: |\n>gateway:\n>  loop_watchdog_max_strikes: 9",
          "NAME: >-\n>folded\n\n>text",
          "NAME:\n- a\n- b: 1",
          "NAME:\n>loop_watchdog_max_strikes: 9\n>timeout_s: 9",
          "NAME: [1,\n>2]",
          "NAME: plain\n>and more",
          "NAME: {a: {b: ~}}",
          "NAME: *seven");

  final String newline;
  final boolean anchored;
  private final Random random;
  private final int indent;
  private final List<Piece> pieces = new ArrayList<>();
  private int names;

  GeneratedConfig(Random random, Setting setting) {
    this.random = random;
    newline = pick(List.of("\n", "\n", "\r\n"));
    indent = pick(List.of(1, 2, 2, 4, 8));
    anchored = random.nextInt(10) == 0;
    add(Role.OTHER, pick(List.of("", "", "\uFEFF")) + pick(List.of("", "# head\n", "---\n")));
    add(Role.OTHER, "seven: &seven 7\n");
    neighbours(0, random.nextInt(3));
    List<String> path = List.of(setting.key().split("\\.", -1));
    if (!setting.aliases().isEmpty() && random.nextInt(3) == 0) {
      add(Role.TWIN, path.getLast() + ": " + pick(VALUES) + "\n");
    }
    if (anchored) {
      String inner = flow(path.subList(1, path.size()));
      add(Role.OTHER, path.getFirst() + ": &shared {a: 1, " + inner + "}\ncopy: *shared\n");
    } else if (random.nextInt(6) > 0) {
      section(path, 0, random.nextInt(3) > 0, random.nextBoolean());
    }
    neighbours(0, random.nextInt(3));
    add(Role.OTHER, pick(List.of("", "", "\n", "# end\n", "...\n", "last: no newline")));
  }

  /** The text, with the pieces of these roles replaced. */
  String text(Map<Role, String> replaced) {
    return pieces.stream()
        .map(it -> replaced.getOrDefault(it.role(), it.text()))
        .collect(joining());
  }

  boolean hasKey() {
    return pieces.stream().anyMatch(it -> it.role() == Role.VALUE);
  }

  private void section(List<String> path, int column, boolean withKey, boolean alone) {
    String margin = " ".repeat(column);
    Role heading = withKey && alone ? Role.HEADING : Role.OTHER;
    String name = pick(List.of("%s", "%s", "\"%s\"", "'%s'")).formatted(path.getFirst());
    if (path.size() == 1) {
      if (withKey) {
        boolean commented = random.nextInt(3) == 0;
        add(commented ? Role.OTHER : Role.KEY, margin);
        add(Role.KEY, name + pick(List.of(": ", ":   ", " : ")));
        add(Role.VALUE, pick(VALUES));
        add(Role.KEY, commented ? " " : pick(List.of("\n", "  \n")));
        add(Role.OTHER, commented ? "# why\n" : "");
      }
    } else if (path.size() == 2 && random.nextInt(4) == 0) {
      add(heading, margin + name + ": {");
      boolean first = alone || random.nextBoolean();
      add(Role.OTHER, first ? "" : "a: 1");
      if (withKey) {
        add(Role.KEY, (first ? "" : ", ") + path.getLast() + ": ");
        add(Role.VALUE, pick(VALUES));
        add(Role.KEY, first && !alone ? ", " : "");
      }
      add(Role.OTHER, first && !alone ? "z: [1]" : "");
      add(heading, "}\n");
    } else {
      boolean commented = random.nextInt(3) == 0;
      add(commented ? Role.OTHER : heading, margin);
      add(heading, name + ":" + (commented ? " " : pick(List.of("\n", " \n"))));
      add(Role.OTHER, commented ? "# section\n" : "");
      add(Role.OTHER, pick(List.of("", "", "\n", margin + "  # note\n")));
      int before = alone ? 0 : random.nextInt(3);
      neighbours(column + indent, before);
      section(path.subList(1, path.size()), column + indent, withKey, alone);
      neighbours(column + indent, alone ? 0 : random.nextInt(2) + (before == 0 ? 1 : 0));
    }
  }

  private static String flow(List<String> path) {
    return path.size() == 1
        ? path.getFirst() + ": 7"
        : path.getFirst() + ": {" + flow(path.subList(1, path.size())) + "}";
  }

  private void neighbours(int column, int count) {
    String margin = " ".repeat(column);
    for (int i = 0; i < count; i++) {
      add(Role.OTHER, pick(List.of("", "", "\n", "# loop_watchdog_max_strikes: 1\n")));
      pick(NEIGHBOURS)
          .replace("NAME", "key" + names++)
          .lines()
          .forEach(line -> add(Role.OTHER, margin + line.replaceFirst("^>", "  ") + "\n"));
    }
  }

  private void add(Role role, String text) {
    pieces.add(new Piece(role, text.replace("\n", newline)));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
