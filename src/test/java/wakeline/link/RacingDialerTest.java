package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.LinkStatus.State;
import wakeline.loop.FakeLoop;
import wakeline.net.ConnectFailure;
import wakeline.net.ws.Dialer;

class RacingDialerTest {
  private static final ConnectFailure BAD_TOKEN =
      new ConnectFailure(ConnectFailure.Kind.SIGN_IN, "Wrong token.");
  private static final ConnectFailure CERTIFICATE =
      new ConnectFailure(ConnectFailure.Kind.NETWORK, "Unknown certificate.", Optional.of("AB"));

  private final FakeLoop loop = new FakeLoop();
  private final FakeDialer lan = new FakeDialer(loop);
  private final FakeDialer vpn = new FakeDialer(loop);
  private final RacingDialer race = new RacingDialer(List.of(lan, vpn), new HermesProtocol());
  private final JsonRpcGatewayClient client =
      new JsonRpcGatewayClient(loop, race, new HermesProtocol(), LinkTiming.DEFAULT, () -> 0.5);

  @Test
  void theFirstToGreetWinsAndTheOtherIsAbortedAndUnheard() {
    lan.roundTrip = () -> Duration.ofMillis(50);

    assertThat(after(100).state()).isEqualTo(State.CONNECTED);
    lan.sockets.getFirst().listener.onClose(BAD_TOKEN);
    client.send("hello");
    loop.settle();

    assertThat(client.status().get().state()).isEqualTo(State.CONNECTED);
    assertThat(race.indexInUse()).isEqualTo(1);
    assertThat(vpn.sockets.getFirst().sent).contains("hello");
    assertThat(vpn.sockets.getFirst().aborts).isZero();
    assertThat(lan.sockets.getFirst().sent).isEmpty();
    assertThat(lan.sockets.getFirst().aborts).isEqualTo(1);
  }

  @Test
  void aServerThatTalksButDoesNotGreetCannotWin() {
    lan.onDial = FakeDialer.FakeSocket::push;

    assertThat(after(0).state()).isEqualTo(State.CONNECTED);
    assertThat(race.indexInUse()).isEqualTo(1);
  }

  @Test
  void everyDialIsANewRace() {
    after(0);
    lan.failDials(FakeDialer.REFUSED);
    lan.sockets.getFirst().listener.onClose(FakeDialer.REFUSED);

    assertThat(after(1_000).generation()).isEqualTo(2);
    assertThat(race.indexInUse()).isEqualTo(1);
  }

  @Test
  void requestsAndUploadsStayWithTheLinkWhenASecondDialGreetsTooLate() {
    after(0);
    lan.swallowDials();
    Dialer.Socket discarded = race.dial(new TrialListener());
    loop.settle();
    discarded.abort();

    assertThat(race.indexInUse()).isZero();
    int dialsOfTheOther = vpn.sockets.size();
    client.uploadSocket().close();
    assertThat(vpn.sockets).hasSize(dialsOfTheOther);
  }

  private static final class TrialListener implements Dialer.Listener {
    @Override
    public void onOpen(InetAddress localAddress) {}

    @Override
    public void onBytes() {}

    @Override
    public void onFrame(String text) {}

    @Override
    public void onPong(long number) {}

    @Override
    public void onClose(ConnectFailure failure) {}
  }

  @Test
  void theMostInformativeFailureIsReported() {
    lan.failDials(FakeDialer.REFUSED);
    vpn.failDials(CERTIFICATE);

    assertThat(after(0).failure()).isEqualTo(CERTIFICATE);
  }

  @Test
  void anInformativeFailureIsNotHiddenByAnAddressThatHangs() {
    lan.swallowDials();
    vpn.failDials(CERTIFICATE);

    assertThat(after(10_000).failure()).isEqualTo(CERTIFICATE);
    assertThat(lan.sockets.getFirst().aborts).isEqualTo(1);
  }

  @Test
  void aRefusalDoesNotStopTheRetriesWhileAnotherAddressIsUnreachable() {
    lan.failDials(BAD_TOKEN);
    vpn.failDials(FakeDialer.REFUSED);
    assertThat(after(0).failure().message()).startsWith("Wrong token.");

    vpn.acceptDials();

    assertThat(after(1_000).state()).isEqualTo(State.CONNECTED);
  }

  @Test
  void aRefusalDoesNotStopTheRetriesWhileAnotherAddressHangs() {
    lan.failDials(BAD_TOKEN);
    vpn.swallowDials();

    assertThat(after(10_000).state()).isEqualTo(State.RECONNECTING);
  }

  @Test
  void aRefusalOnEveryAddressStopsTheRetries() {
    lan.failDials(BAD_TOKEN);
    vpn.failDials(BAD_TOKEN);

    assertThat(after(0).state()).isEqualTo(State.REFUSED);
  }

  private LinkStatus after(long millis) {
    client.start();
    loop.settle();
    loop.advance(Duration.ofMillis(millis));
    return client.status().get();
  }
}
