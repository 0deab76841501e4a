package wakeline.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import wakeline.chat.model.OutboxMessage;
import wakeline.link.LinkEvent;
import wakeline.net.JvmNetworking;
import wakeline.rig.BlockingClient;

/**
 * A client in a process of its own, which can be suspended or given its own network. It takes
 * orders on stdin and reports on stdout, and it ends with its input.
 */
final class Laptop implements AutoCloseable {
  private final Process process;

  Laptop(ProcessBuilder jvm) throws IOException {
    process = jvm.start();
    expect("started");
  }

  long pid() {
    return process.pid();
  }

  /** Returns once the laptop has a chat with one answered prompt. */
  void connect(Contender contender, URI gateway, String token) throws IOException {
    send(contender + "\n" + gateway + "\n" + token);
    expect("idle");
  }

  /** From here the laptop waits for its socket to be replaced, and only then enters a prompt. */
  void expectFailure() throws IOException {
    send("watch");
    expect("watching");
  }

  /**
   * Suspends the laptop for two to four seconds, and times its recovery from what happened
   * meanwhile.
   */
  Duration sleepThrough(Runnable change, RandomGenerator random)
      throws IOException, InterruptedException {
    expectFailure();
    ChildProcesses.run("kill -STOP " + pid(), "");
    long start;
    try {
      change.run();
      RecoveryScenario.pause(random, Duration.ofSeconds(2), Duration.ofSeconds(4));
    } finally {
      start = System.nanoTime();
      ChildProcesses.run("kill -CONT " + pid(), "");
    }
    awaitUsable();
    Duration time = RecoveryScenario.since(start);
    awaitIdle();
    return time;
  }

  void awaitUsable() throws IOException {
    expect("usable");
  }

  void awaitIdle() throws IOException {
    expect("idle");
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join().destroyForcibly();
  }

  private void send(String line) throws IOException {
    process.outputWriter().append(line).append('\n').flush();
  }

  /** The laptop gives up and exits by itself, which ends this read. */
  private void expect(String state) throws IOException {
    if (!state.equals(process.inputReader().readLine())) {
      throw new IOException("A laptop ended before it was " + state + "; it says why above.");
    }
  }

  public static void main(String[] args) throws IOException {
    JvmNetworking.configure();
    IO.println("started");
    Contender contender = Contender.valueOf(IO.readln());
    try (var client =
        new BlockingClient(contender.factory(), URI.create(IO.readln()), IO.readln())) {
      client.openNewChat();
      client.say("hello");
      IO.println("idle");
      while (IO.readln() != null) {
        recover(client, contender);
      }
    }
  }

  private static void recover(BlockingClient client, Contender contender) {
    long generation = client.generation();
    Instant start = Instant.now();
    IO.println("watching");
    client.awaitSocketAfter(generation);
    OutboxMessage message = client.enter("hello again");
    client.awaitAccepted(message);
    IO.println("usable");
    client.awaitResult(message);
    if (contender == Contender.WAKELINE) {
      List<LinkEvent> events =
          client.timeline().stream().filter(event -> event.at().isAfter(start)).toList();
      assertThat(events)
          .extracting(LinkEvent::kind)
          .as("the monitor's hint comes before the dial in %s", events)
          .containsSubsequence(LinkEvent.Kind.HINT, LinkEvent.Kind.DIAL);
    }
    IO.println("idle");
  }
}
