package wakeline.net.ws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.SessionToken;
import wakeline.link.ScriptedServer;
import wakeline.net.ConnectFailure;
import wakeline.net.SizeLimits;

/** The hexadecimal payloads are the examples of RFC 7692, section 7.2.3. */
class PerMessageDeflateTest {
  private static final String ACCEPT = "Sec-WebSocket-Extensions: permessage-deflate";
  private static final int COMPRESSED_TEXT = 0xc1;
  private static final int FIRST_COMPRESSED = 0x41;
  private static final int MIDDLE = 0x00;
  private static final int LAST = 0x80;
  private static final int PING = 0x89;

  @AutoClose private final ScriptedServer server = new ScriptedServer();
  private final List<String> received = new CopyOnWriteArrayList<>();

  PerMessageDeflateTest() throws IOException {}

  @Test
  void messagesShareADictionaryAndMayBePlain() {
    play(
        peer ->
            peer.upgrade(ACCEPT + "; server_max_window_bits=12")
                .frame(COMPRESSED_TEXT, hex("f248cdc9c90700"))
                .text("plain")
                .frame(COMPRESSED_TEXT, hex("f200110000")));

    assertThat(received).containsExactly("Hello", "plain", "Hello");
  }

  @Test
  void aPingMayComeBetweenFragments() {
    play(
        peer ->
            peer.upgrade(ACCEPT)
                .frame(FIRST_COMPRESSED, hex("f248cd"))
                .frame(PING, new byte[0])
                .frame(LAST, hex("c9c90700")));

    assertThat(received).containsExactly("Hello");
  }

  @Test
  void aFinalBlockEndsOnlyItsOwnMessage() {
    play(
        peer ->
            peer.upgrade(ACCEPT)
                .frame(COMPRESSED_TEXT, hex("f348cdc9c9070000"))
                .frame(COMPRESSED_TEXT, hex("f248cdc9c90700")));

    assertThat(received).containsExactly("Hello", "Hello");
  }

  @Test
  void aSmallFrameThatInflatesPastTheLimitEndsTheSocket() throws IOException {
    byte[] mebibyte = compressedMebibyte();
    var bomb = new ByteArrayOutputStream();
    for (int i = 0; i < 8_000; i++) {
      bomb.write(mebibyte);
    }

    assertThat(play(peer -> peer.upgrade(ACCEPT).frame(COMPRESSED_TEXT, bomb.toByteArray())))
        .isEqualTo(SizeLimits.TOO_LARGE);
    assertThat(received).isEmpty();
  }

  @Test
  void theLimitCoversAllFragmentsTogether() throws IOException {
    byte[] mebibyte = compressedMebibyte();

    ConnectFailure failure =
        play(
            peer -> {
              peer.upgrade(ACCEPT).frame(FIRST_COMPRESSED, mebibyte);
              for (int i = 0; i < 64; i++) {
                peer.frame(MIDDLE, mebibyte);
              }
            });

    assertThat(failure).isEqualTo(SizeLimits.TOO_LARGE);
  }

  @Test
  void damagedDataEndsTheSocket() {
    assertThat(play(peer -> peer.upgrade(ACCEPT).frame(COMPRESSED_TEXT, hex("ffffff"))).message())
        .isEqualTo("The gateway broke the WebSocket protocol (code 1002).");
  }

  @Test
  void compressionThatWasNotAgreedEndsTheSocket() {
    assertThat(play(peer -> peer.upgrade().frame(COMPRESSED_TEXT, hex("f248cdc9c90700"))).message())
        .isEqualTo("The gateway broke the WebSocket protocol (code 1002).");
  }

  /** Plays the script and then a close, and returns why the socket ended. */
  private ConnectFailure play(ScriptedServer.Script script) {
    server.play(
        peer -> {
          script.play(peer);
          peer.frame(0x88, hex("03e8"));
        });
    var closed = new CompletableFuture<ConnectFailure>();
    new WebSocketDialer(new HermesEndpoint(server.address(), new SessionToken("token")))
        .dial(
            new Dialer.Listener() {
              @Override
              public void onFrame(String text) {
                received.add(text);
              }

              @Override
              public void onClose(ConnectFailure failure) {
                closed.complete(failure);
              }
            });
    return closed.join();
  }

  private static byte[] compressedMebibyte() throws IOException {
    var compressed = new ByteArrayOutputStream();
    try (var deflater = new Deflater(Deflater.BEST_COMPRESSION, true)) {
      var out = new DeflaterOutputStream(compressed, deflater, true);
      out.write("x".repeat(1 << 20).getBytes(UTF_8));
      out.flush();
    }
    return compressed.toByteArray();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
