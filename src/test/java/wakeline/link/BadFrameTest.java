package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;
import static wakeline.link.ScriptedServer.BINARY;
import static wakeline.link.ScriptedServer.CLOSE;
import static wakeline.link.ScriptedServer.TEXT;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import wakeline.link.ScriptedServer.Script;
import wakeline.net.SizeLimits;

/** What a gateway can do wrong, or slowly, once the link is up. */
class BadFrameTest {
  private static final String TOKEN = "s3cret-session-token";
  private static final String TOO_LARGE = "The gateway sent more than the 64 MiB limit at once.";

  @AutoClose private final ScriptedServer server = new ScriptedServer();

  BadFrameTest() throws IOException {}

  static Stream<Arguments> skipped() {
    String deep = "{\"method\":\"event\",\"params\":" + "[".repeat(200) + "]".repeat(200) + "}";
    return Stream.of(
        argumentSet("malformed", (Script) peer -> peer.text("{\"private words\": ")),
        argumentSet("too deep", (Script) peer -> peer.text(deep)),
        argumentSet("binary", (Script) peer -> peer.frame(BINARY, new byte[] {1, 2})));
  }

  @ParameterizedTest
  @MethodSource("skipped")
  void anUnreadableFrameIsSkippedAndTheSocketKept(Script fault) {
    server.play(
        peer -> {
          fault.play(peer.greet());
          peer.serve();
        });
    try (var link = new LiveLink(server.address(), TOKEN)) {
      link.assertWorks();

      assertThat(link.status().generation()).isEqualTo(1);
      assertThat(link.timeline())
          .contains(
              "Skipped a malformed frame from the gateway: it is not a JSON object nested under 200"
                  + " deep.");
      assertThat(link.log())
          .anyMatch(line -> line.startsWith("skipped a malformed frame"))
          .noneMatch(line -> line.contains("private words"));
    }
  }

  static Stream<Arguments> fatal() {
    return Stream.of(
        ending("oversized", peer -> peer.announce(SizeLimits.MAX_INBOUND_BYTES + 1L), TOO_LARGE),
        ending("a terabyte", peer -> peer.announce(1L << 40), TOO_LARGE),
        ending(
            "oversized in fragments",
            peer -> {
              byte[] part = new byte[1 << 20];
              for (int sent = 0; sent <= 64; sent++) {
                peer.frame(sent == 0 ? BINARY & 0x7f : 0, part);
              }
            },
            TOO_LARGE),
        ending(
            "not UTF-8",
            peer -> peer.frame(TEXT, new byte[] {(byte) 0xff}),
            "The gateway broke the WebSocket protocol (code 1007)."),
        ending(
            "going away",
            peer -> peer.frame(CLOSE, new byte[] {0x03, (byte) 0xe9}),
            "The gateway is shutting down or restarting."));
  }

  @ParameterizedTest
  @MethodSource("fatal")
  void aFrameThatEndsTheSocketIsExplainedAndTheLinkComesBack(Script fault, String sentence) {
    server.play(peer -> fault.play(peer.greet()));
    try (var link = new LiveLink(server.address(), TOKEN)) {
      assertThat(link.awaitFailure().message()).isEqualTo(sentence);

      server.play(ScriptedServer.GATEWAY);

      link.assertWorksAfterRetry();
    }
  }

  @Test
  void aHalfArrivedFrameIsASignOfLife() throws IOException {
    var greeted = new CompletableFuture<ScriptedServer.Peer>();
    server.play(peer -> greeted.complete(peer.greet()));
    try (var link = new LiveLink(server.address(), TOKEN)) {
      int reports = 2;
      link.awaitReports(reports);
      greeted.join().announce(1_000_000);
      link.awaitReports(++reports);

      for (int piece = 0; piece < 10; piece++) {
        link.time.advance(Duration.ofMillis(299));
        greeted.join().write("x");
        link.awaitReports(++reports);
      }
      assertThat(link.timeline()).containsExactly("Connecting.", "Connected.");
      assertThat(link.client.incomingBytes()).as("the header and the pieces").isEqualTo(20);

      link.time.advance(Duration.ofMillis(300));
      assertThat(link.timeline()).contains("The gateway is late with its answer.");
    }
  }

  @Test
  void theSendQueueIsBoundedAndWorksAgainOnceItDrains() {
    var reading = new CompletableFuture<Void>();
    server.play(
        peer -> {
          peer.greet();
          reading.join();
          peer.serve();
        });
    try (var link = new LiveLink(server.address(), TOKEN)) {
      link.await(() -> link.status().state() == LinkStatus.State.CONNECTED);
      String mebibyte = "x".repeat(1 << 20);

      long queued = Stream.generate(() -> mebibyte).limit(100).takeWhile(link.client::send).count();

      assertThat(queued).isEqualTo(32);
      assertThat(link.log()).contains("refused a frame: the socket's send queue is full");
      reading.complete(null);
      // Another mebibyte could fill the queue again, and the call after it would be refused.
      link.await(() -> link.client.send("x"));
      link.assertWorks();
    }
  }

  private static Arguments ending(String name, Script fault, String sentence) {
    return argumentSet(name, fault, sentence);
  }
}
