package wakeline.chat.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static wakeline.chat.sqlite.OpenStore.waiting;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.model.OutboxMessage;

/** Each message has one process that may send it. */
class OwnershipTest {
  private static final OutboxMessage THEIRS = waiting("theirs", "from the other process");

  @TempDir private Path folder;

  @Test
  void aLivingProcessKeepsItsMessagesAndAKilledOneLosesNone() throws Exception {
    Path file = folder.resolve("wakeline.db");
    Path committed = folder.resolve("committed");
    Path output = folder.resolve("output");
    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dorg.sqlite.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                OtherProcess.class.getName(),
                file.toString(),
                committed.toString())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try (OpenStore ours = OpenStore.at(file, ProcessKind.WINDOW)) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> Files.exists(committed) || !other.isAlive());
      assertThat(committed).as(Files.readString(output)).exists();

      assertThat(ours.outbox()).isEmpty();
      assertThatThrownBy(() -> ours.update(THEIRS)).hasMessageContaining("no longer this process");
      ours.remove(THEIRS);

      other.destroyForcibly().waitFor();

      assertThat(ours.outbox()).containsExactly(THEIRS);
      ours.update(waiting(THEIRS.id(), "edited"));
      assertThat(ours.outbox()).containsExactly(waiting(THEIRS.id(), "edited"));
    } finally {
      other.destroyForcibly().waitFor();
    }
  }

  @Test
  void aRunningWindowAdoptsWhatACommandLeavesOnceAndNotBefore() throws IOException {
    Path file = folder.resolve("wakeline.db");
    try (OpenStore window = OpenStore.at(file, ProcessKind.WINDOW)) {
      window.enqueue(waiting("own", "in the window"));
      try (OpenStore command = OpenStore.at(file, ProcessKind.COMMAND_LINE)) {
        command.enqueue(THEIRS);
        assertThat(adopted(window)).isEmpty();
      }

      assertThat(adopted(window)).containsExactly(THEIRS);
      assertThat(adopted(window)).isEmpty();
    }
  }

  private static List<OutboxMessage> adopted(OpenStore store) throws IOException {
    return OpenStore.committed(store.store()::adoptMessages).stream()
        .flatMap(it -> it.outbox().stream())
        .toList();
  }

  @Test
  void aGuardAdoptsOnlyAGuardsAlarms() throws IOException {
    Path file = folder.resolve("wakeline.db");
    OutboxMessage alarm = waiting("alarm", "It is down.");
    try (OpenStore guard = OpenStore.at(file, ProcessKind.GUARD)) {
      guard.enqueue(alarm);
    }
    try (OpenStore command = OpenStore.at(file, ProcessKind.COMMAND_LINE)) {
      assertThat(command.outbox()).isEmpty();
      command.enqueue(waiting("piped", "on stdin"));
    }

    try (OpenStore guard = OpenStore.at(file, ProcessKind.GUARD)) {
      assertThat(guard.outbox()).containsExactly(alarm);
    }
  }

  @Test
  void theCommandLineAdoptsOnlyACommandsMessagesAndTheWindowAdoptsAll() throws IOException {
    Path file = folder.resolve("wakeline.db");
    OutboxMessage typed = waiting("typed", "in the window");
    OutboxMessage piped = waiting("piped", "on stdin");
    try (OpenStore window = OpenStore.at(file, ProcessKind.WINDOW)) {
      window.enqueue(typed);
    }
    try (OpenStore command = OpenStore.at(file, ProcessKind.COMMAND_LINE)) {
      command.enqueue(piped);
    }

    try (OpenStore reader = OpenStore.at(file, ProcessKind.READER)) {
      assertThat(reader.outbox()).isEmpty();
    }
    try (OpenStore command = OpenStore.at(file, ProcessKind.COMMAND_LINE)) {
      assertThat(command.outbox()).containsExactly(piped);
    }
    try (OpenStore window = OpenStore.at(file, ProcessKind.WINDOW)) {
      assertThat(window.outbox()).containsExactly(typed, piped);
    }
    try (OpenStore command = OpenStore.at(file, ProcessKind.COMMAND_LINE)) {
      assertThat(command.outbox()).isEmpty();
    }
  }

  /** Queues a message, says so with a file, and lives until its stdin closes or it is killed. */
  static final class OtherProcess {
    private OtherProcess() {}

    public static void main(String[] arguments) throws IOException {
      try (OpenStore store = OpenStore.at(Path.of(arguments[0]), ProcessKind.COMMAND_LINE)) {
        store.enqueue(THEIRS);
        Files.createFile(Path.of(arguments[1]));
        System.in.readAllBytes();
      }
    }
  }
}
