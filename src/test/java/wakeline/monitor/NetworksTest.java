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

  private static final Attachment TAILNET = new Attachment.Tunnel("100.64.0.2/32");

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
    "10.0.0.1, tunnel",
    "172.31.0.1, tunnel",
    "169.254.1.1, tunnel",
    "fe80::1, tunnel",
    "fd00::1, tunnel",
    "192.168.1.5 2001:db8::1, tunnel",
    "2001:db8::1 fd00::1, tunnel",
    "127.0.0.1, none",
    "100.64.0.7, none",
    "100.127.255.255, none",
    "fd7a:115c:a1e0::7, none",
    "100.64.0.7 fd7a:115c:a1e0::7, none",
    "100.63.255.255, public",
    "100.128.0.0, public",
    "172.32.0.1, public",
    "2001:db8::1 100.64.0.7, public",
    "203.0.113.7, public"
  })
  void aNamesAnswerDecidesWhatMustBeSaved(String resolved, String kind) throws TroubleException {
    answers = resolved;
    attachment = TAILNET;

    assertThat(networks.of(BOX).orElse("none")).startsWith(kind);
  }

  @ParameterizedTest
  @ValueSource(strings = {"203.0.113.7", "[2001:db8::1]"})
  void aPublicIpAddressNeedsNothingSaved(String literal) throws TroubleException {
    answers = literal;

    assertThat(networks.of(GatewayAddress.parse(literal))).isEmpty();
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

    assertShut(route, "its name now leads to the internet");
  }

  @Test
  void aNameLeadsToTheInternetOnlyIfItWasSavedSo() throws TroubleException {
    answers = "203.0.113.7";

    assertShut(savedOn(Set.of()), "Also try its LAN addresses");
    savedHere().open().close();
    assertThat(opened).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"100.64.0.7", "fd7a:115c:a1e0::7"})
  void aNameSavedOnTheLanFollowsTailscaleThroughItsTunnel(String answer) throws TroubleException {
    Route route = savedHere();
    answers = answer;
    attachment = TAILNET;

    route.open().close();
    assertThat(opened).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"100.64.0.7", "fd7a:115c:a1e0::7"})
  void withTailscaleOffItsAddressGetsNothing(String answer) {
    answers = answer;

    assertShut(savedOn(Set.of()), "Is Tailscale on?");
    attachment = null;
    assertShut(savedOn(Set.of()), "Is Tailscale on?");
  }

  @Test
  void aNameSavedOnTailscaleFollowsALansAnswerOnceThatLanIsAllowed() throws TroubleException {
    answers = "100.64.0.7";
    attachment = TAILNET;
    Route route = savedHere();

    attachment = HOME;
    answers = "192.168.1.5";

    assertShut(route, "Also try its LAN addresses");
    savedHere().open().close();
    assertThat(opened).isOne();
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
    return savedOn(networks.of(BOX).map(Set::of).orElse(Set.of()));
  }

  private Route savedOn(Set<String> identities) {
    Route direct =
        () -> {
          opened++;
          return new Passage(BOX, () -> {});
        };
    return new OnlyOnNetworks(direct, BOX, identities, networks);
  }

  private void assertShut(Route route, String why) {
    assertThatThrownBy(route::open).hasMessageContaining(why);
    assertThat(opened).isZero();
  }
}
