package wakeline.benchmark.thinlink;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import wakeline.chat.model.Request;
import wakeline.inbox.InboxItem;
import wakeline.rig.BlockingClient;
import wakeline.rig.FaultRelay;
import wakeline.rig.LinkShape;
import wakeline.rig.RealHermes;
import wakeline.rig.SecondClient;
import wakeline.rig.Traffic;

/** The parts that measure several gateways in one window, and the inbox. */
final class GatewayParts {
  private static final int TRIALS = 8;
  private static final int FURTHER_GATEWAYS = 5;
  private static final Duration SETTLING = Duration.ofSeconds(45);

  private GatewayParts() {}

  /** The clock starts at the prompt, so it includes the time that Hermes takes to ask. */
  static void approval(PartContext context) throws Exception {
    RealHermes hermes = context.hermes();
    try (ShapedClient client = context.connect(LinkShape.LOOPBACK);
        var other = new SecondClient(hermes.url(), hermes.token())) {
      BlockingClient app = client.app();
      String chat = app.openNewChat();
      client.timeTurn();
      app.chats().setOnScreen(false);
      String title = "From an approval on a gateway off screen to its announcement, ";
      context.report(
          worstApproval(
              title + "our chat",
              app,
              () -> app.enter(chat, "Please delete it."),
              Duration.ofSeconds(1)));
      if (!other.isOnOldHermes()) {
        context.report(
            worstApproval(
                title + "another client's",
                app,
                () -> other.submit("Please delete it."),
                Duration.ofSeconds(5)));
      }
    }
  }

  private static Figure worstApproval(
      String title, BlockingClient app, Runnable prompt, Duration goal) throws Exception {
    var random = new SplittableRandom(1);
    Supplier<Optional<InboxItem>> approval =
        () -> app.inbox().stream().filter(it -> it.kind() == InboxItem.Kind.APPROVAL).findFirst();
    Callable<Duration> trial =
        () -> {
          // The polling has gone quiet by then.
          Thread.sleep(random.nextInt(4_000, 6_000));
          long start = System.nanoTime();
          prompt.run();
          app.await("the approval", () -> approval.get().isPresent());
          Duration time = ShapedClient.since(start);
          InboxItem item = approval.get().orElseThrow();
          app.chats()
              .answer(
                  item.chatId(),
                  item.card().orElseThrow().request().id(),
                  new Request.ApprovalAnswer(Request.Choice.DENY));
          app.await("its end", () -> approval.get().isEmpty());
          return time;
        };
    // In the first, Hermes builds its agent and its terminal.
    trial.call();
    var times = Samples.of(TRIALS, trial::call);
    return Figure.time(title, times.percentile(100), goal)
        .with("the worst of " + TRIALS + "; median " + Figure.seconds(times.median()));
  }

  static void switching(PartContext context) throws Exception {
    FaultRelay down = context.relay();
    down.refuse(true);
    Process window = start(context, GatewayWindow.SWITCH, List.of(down, down));
    try {
      for (String title :
          List.of(
              "Switching to a gateway with 10,000 chats, the first time",
              "The same later",
              "Opening that list from another pane",
              "Changing its filter")) {
        long millis = Long.parseLong(window.inputReader().readLine());
        context.report(new Figure(title, millis + " ms", "100 ms", millis <= 100));
      }
    } finally {
      window.destroyForcibly().waitFor();
    }
  }

  /** Compares a window that has one gateway with one that has several more, over the same time. */
  static void further(PartContext context, Duration watch) throws Exception {
    context.hermes().seedChats(300, 2);
    List<FaultRelay> relays = new ArrayList<>();
    while (relays.size() <= FURTHER_GATEWAYS + 1) {
      relays.add(context.relay());
    }
    Process one = start(context, GatewayWindow.IDLE, relays.subList(0, 1));
    Process several = start(context, GatewayWindow.IDLE, relays.subList(1, relays.size()));
    try {
      one.inputReader().readLine();
      several.inputReader().readLine();
      Thread.sleep(SETTLING);
      Duration cpuBefore = cpu(several).minus(cpu(one));
      Traffic before = relays.getLast().traffic();
      Thread.sleep(watch);
      double percent =
          100.0
              * cpu(several).minus(cpu(one)).minus(cpuBefore).toMillis()
              / watch.toMillis()
              / FURTHER_GATEWAYS;
      double megabytes = (double) (resident(several) - resident(one)) / FURTHER_GATEWAYS;
      String title = "Each further idle gateway: ";
      context.report(
          new Figure(
              title + "memory",
              String.format(Locale.US, "%.1f MB", megabytes),
              "10 MB",
              megabytes <= 10));
      context.report(
          new Figure(
              title + "CPU",
              String.format(Locale.US, "%.2f%%", percent),
              "0.1% of a core",
              percent <= 0.1));
      context.report(
          Figure.bytes(
              title + "bytes in ten minutes",
              relays.getLast().traffic().since(before).bytes() * 600 / watch.toSeconds(),
              50_000));
    } finally {
      one.destroyForcibly().waitFor();
      several.destroyForcibly().waitFor();
    }
  }

  private static Process start(PartContext context, String mode, List<FaultRelay> relays)
      throws IOException {
    String[] arguments =
        Stream.concat(Stream.of(mode), relays.stream().map(it -> it.url().toString()))
            .toArray(String[]::new);
    ProcessBuilder command =
        AppJvm.command(GatewayWindow.class, context.temporaryFolder(), arguments);
    command
        .environment()
        .putAll(Map.of("WAKELINE_KEYCHAIN", "off", "WAKELINE_TOKEN", context.hermes().token()));
    return command.start();
  }

  private static Duration cpu(Process process) {
    return process.info().totalCpuDuration().orElseThrow();
  }

  private static long resident(Process process) throws IOException {
    return MemoryPart.megabytes(
        Files.readString(Path.of("/proc/" + process.pid() + "/status")), "VmRSS");
  }
}
