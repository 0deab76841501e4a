package wakeline.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.link.GatewayAddress;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.link.TroubleException;

class NetworksTest {
  private static final GatewayAddress BOX = GatewayAddress.parse("box.test");
  private static final String SUBNET = "192.168.1.0/24";
  private static final Attachment HOME =
      new Attachment.Routed(SUBNET, Optional.of("02:00:00:00:00:01"));

  private String answers = "192.168.1.5";
  private Attachment attachment = HOME;
  private int opened;
  private final Networks networks =
      new Networks(
          _ ->
              Stream.of(answers.split(" "))
                  .filter(ip -> !ip.isEmpty())
                  .map(InetAddress::ofLiteral)
                  .toList(),
          _ -> Optional.ofNullable(attachment));

  @ParameterizedTest
  @CsvSource({
    "10.0.0.1, true",
    "172.31.0.1, true",
    "169.254.1.1, true",
    "fe80::1, true",
    "fd00::1, true",
    "192.168.1.5 2001:db8::1, true",
    "2001:db8::1 fd00::1, true",
    "172.32.0.1, false",
    "127.0.0.1, false",
    "100.64.0.7, false",
    "fd7a:115c:a1e0::7, false",
    "100.64.0.7 fd7a:115c:a1e0::7, false",
    "203.0.113.7, false"
  })
  void onlyALanAddressBelongsToANetwork(String resolved, boolean onLan) throws TroubleException {
    answers = resolved;

    assertThat(networks.of(BOX).isPresent()).isEqualTo(onLan);
  }

  @Test
  void httpsAndLoopbackNeedNoLookUp() throws TroubleException {
    answers = "";

    assertThat(networks.of(GatewayAddress.parse("https://box.test"))).isEmpty();
    assertThat(networks.of(GatewayAddress.parse("localhost"))).isEmpty();
  }

  @Test
  void savedIdentitiesKeepTheirForm() {
    assertThat(HOME.identity()).contains("router 02:00:00:00:00:01 192.168.1.0/24");
    assertThat(new Attachment.Tunnel(SUBNET).identity()).contains("tunnel 192.168.1.0/24");
    assertThat(new Attachment.Isolated(SUBNET, "br0").identity())
        .contains("isolated br0 192.168.1.0/24");
  }

  @Test
  void aCafeWithTheSameSubnetGetsNothingAndHomeWorksAgain() throws TroubleException {
    Route route = savedHere();

    attachment = new Attachment.Routed(SUBNET, Optional.of("02:00:00:00:00:02"));
    assertShut(route, "box.test:9119 is not tried on this network");

    attachment = HOME;
    route.open().close();
    assertThat(opened).isEqualTo(1);
  }

  @Test
  void aNameThatNowLeadsOffTheLanGetsNothing() throws TroubleException {
    Route route = savedHere();

    answers = "203.0.113.7";

    assertShut(route, "its name now leads elsewhere");
  }

  @Test
  void aTailscaleNameWorksAnywhereUntilACafeAnswersForIt() throws TroubleException {
    answers = "100.64.0.7";
    Route route = savedHere();
    attachment = null;
    route.open().close();
    opened = 0;

    attachment = HOME;
    answers = "192.168.1.1";

    assertShut(route, "is not tried on this network");
  }

  @Test
  void inDoubtNothingIsSent() throws TroubleException {
    Route route = savedHere();

    attachment = new Attachment.Routed(SUBNET, Optional.empty());
    assertShut(route, "until this network's router has been recognised");
    attachment = null;
    assertShut(route, "no network route");
    answers = "";
    assertThatThrownBy(route::open).isInstanceOf(TroubleException.class);
    assertThat(opened).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "192.168.1.1      0x1         0x2         02:0a:00:00:00:b1     *        wlan0",
        "? (192.168.1.1) at 2:a:0:0:0:b1 on en0 ifscope [ethernet]",
        "  192.168.1.1           02-0A-00-00-00-B1     dynamisch"
      })
  void theRouterIsFoundInEachSystemsTable(String line) {
    List<String> table =
        List.of("192.168.1.10 02:00:00:00:00:10", "192.168.1.1 0x0 00:00:00:00:00:00", line);

    assertThat(Attachments.hardwareOf("192.168.1.1", table)).contains("02:0a:00:00:00:b1");
  }

  @Test
  void aNewLeaseIsTheSameSubnet() {
    assertThat(Attachments.subnet(InetAddress.ofLiteral("10.1.255.9"), 21))
        .isEqualTo("10.1.248.0/21");
  }

  private Route savedHere() throws TroubleException {
    Route direct =
        () -> {
          opened++;
          return new Passage(BOX, () -> {});
        };
    return new OnlyOnNetworks(
        direct, BOX, networks.of(BOX).map(Set::of).orElse(Set.of()), networks);
  }

  private void assertShut(Route route, String why) {
    assertThatThrownBy(route::open).hasMessageContaining(why);
    assertThat(opened).isZero();
  }
}
