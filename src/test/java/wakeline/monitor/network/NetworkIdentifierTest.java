package wakeline.monitor.network;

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
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.Remedy;

class NetworkIdentifierTest {
  private static final GatewayAddress BOX = GatewayAddress.parse("box.test");
  private static final String SUBNET = "192.168.1.0/24";
  private static final NetworkIdentity HOME =
      new NetworkIdentity.Routed(SUBNET, "02:00:00:00:00:01");

  private static final NetworkIdentity NO_ROUTER =
      new NetworkIdentity.UnknownRouter(SUBNET, "192.168.1.23", "02:00:00:00:00:aa");
  private static final NetworkIdentity TAILNET = new NetworkIdentity.Tunnel("100.64.0.2/32");

  private String answers = "192.168.1.5";
  private NetworkIdentity attachment = HOME;

  private final NetworkIdentifier networks =
      new NetworkIdentifier(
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
    "2001:db8::1 fd00::1, true",
    "127.0.0.1, false",
    "100.64.0.7, false",
    "100.127.255.255, false",
    "fd7a:115c:a1e0::7, false",
    "172.32.0.1, false",
    "'', false"
  })
  void onlyALanIsSaved(String resolved, boolean saved) {
    answers = resolved;

    assertThat(networks.of(BOX, false)).isEqualTo(saved ? Set.of(HOME.key()) : Set.of());
    assertThat(networks.of(GatewayAddress.parse("https://box.test"), true)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "box, 192.168.1.5, false",
    "box, '', false",
    "box, 203.0.113.7, true",
    "box.lan, 2001:db8::1 192.168.1.5, false",
    "box.tail1.ts.net, '', false",
    "box.tail1.ts.net, 203.0.113.7, true",
    "hermes.example.com, 203.0.113.7, true",
    "hermes.example.com, '', true",
    "hermes.example.com, 192.168.1.1, true",
    "hermes.example.com, 127.0.0.1, false",
    "hermes.example.com, 100.64.0.7, false",
    "hermes.example.com, 100.64.0.7 203.0.113.7, true",
    "100.63.255.255, '', true",
    "100.128.0.0, '', true",
    "100.64.0.7, '', false"
  })
  void aHostWithNoSchemeMeansHttpsUnlessItIsPrivate(String host, String resolved, boolean https) {
    answers = resolved;
    attachment = TAILNET;

    assertThat(networks.needsTls(host)).isEqualTo(https);
  }

  @Test
  void aNetworkThatAnswersWithATailscaleAddressGetsNoDowngrade() {
    answers = "100.64.0.7";

    assertThat(networks.needsTls("hermes.example.com")).isTrue();
  }

  @Test
  void everyAnswerIsCheckedAndNotOnlyTheFirst() throws ConnectFailureException {
    PlainHttpPolicy policy = savedHere();
    answers = "192.168.1.5 203.0.113.7 100.64.0.7 2001:db8::1";

    assertThat(dialled(policy)).containsExactly("192.168.1.5");
  }

  @Test
  void savedIdentitiesKeepTheirForm() {
    assertThat(HOME.key()).isEqualTo("router 02:00:00:00:00:01 192.168.1.0/24");
    assertThat(new NetworkIdentity.Tunnel(SUBNET).key()).isEqualTo("tunnel 192.168.1.0/24");
    assertThat(new NetworkIdentity.Isolated(SUBNET, "br0").key())
        .isEqualTo("isolated br0 192.168.1.0/24");
  }

  @Test
  void aCafeWithTheSameSubnetGetsNothingAndHomeWorksAgain() throws ConnectFailureException {
    PlainHttpPolicy policy = savedHere();

    attachment = new NetworkIdentity.Routed(SUBNET, "02:00:00:00:00:02");
    assertShut(policy, "box.test:9119 is not tried on this network");

    attachment = HOME;
    assertThat(dialled(policy)).hasSize(1);
  }

  @Test
  void aNameThatNowLeadsOffTheLanGetsNothing() throws ConnectFailureException {
    PlainHttpPolicy policy = savedHere();

    answers = "203.0.113.7";

    assertShut(policy, "leads to the internet");
  }

  @ParameterizedTest
  @ValueSource(strings = {"100.64.0.7", "fd7a:115c:a1e0::7"})
  void aNameSavedOnTheLanFollowsTailscaleThroughItsTunnel(String answer)
      throws ConnectFailureException {
    PlainHttpPolicy policy = savedHere();
    answers = answer;
    attachment = TAILNET;

    assertThat(dialled(policy)).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"100.64.0.7", "fd7a:115c:a1e0::7"})
  void withTailscaleOffItsAddressGetsNothing(String answer) {
    answers = answer;

    assertShut(savedOn(Set.of()), "Is Tailscale on?");
    attachment = null;
    assertShut(savedOn(Set.of()), "Is Tailscale on?");
  }

  @ParameterizedTest
  @CsvSource({"box, 100.64.0.7", "box, fd7a:115c:a1e0::7", "box.tail1.ts.net, 192.168.1.1"})
  void anUnsavedTailscaleAddressIsDialledOnlyThroughATunnel(String host, String answer)
      throws ConnectFailureException {
    var policy =
        new PlainHttpPolicy(false, new TailscaleCheck(GatewayAddress.parse(host), networks));
    answers = answer;

    assertShut(policy, "Is Tailscale on?");
    attachment = TAILNET;
    assertThat(dialled(policy)).hasSize(1);
  }

  @Test
  void aNameSavedOnTailscaleFollowsALansAnswerOnceThatLanIsAllowed()
      throws ConnectFailureException {
    answers = "100.64.0.7";
    attachment = TAILNET;
    PlainHttpPolicy policy = savedHere();

    attachment = HOME;
    answers = "192.168.1.5";

    assertShut(policy, "was not saved here");
    assertThat(dialled(savedHere())).hasSize(1);
  }

  @Test
  void whereTheRouterIsHiddenTheUserIsAskedAndAskedAgainElsewhere() throws ConnectFailureException {
    attachment = NO_ROUTER;
    assertThatThrownBy(() -> dialled(savedHere()))
        .isInstanceOfSatisfying(
            ConnectFailureException.class,
            e -> assertThat(e.failure().remedy()).isEqualTo(Remedy.ALLOW_THIS_NETWORK));

    PlainHttpPolicy confirmed = savedOn(networks.of(BOX, true));
    assertThat(dialled(confirmed)).hasSize(1);

    attachment = new NetworkIdentity.UnknownRouter(SUBNET, "192.168.1.77", "02:00:00:00:00:aa");
    assertShut(confirmed, "cannot tell which network this is");
    attachment = new NetworkIdentity.UnknownRouter(SUBNET, "192.168.1.23", "02:00:00:00:00:bb");
    assertShut(confirmed, "cannot tell which network this is");
  }

  @Test
  void inDoubtNothingIsSent() throws ConnectFailureException {
    PlainHttpPolicy policy = savedHere();

    attachment = NO_ROUTER;
    assertShut(policy, "cannot tell which network this is");
    attachment = null;
    assertShut(policy, "no network route");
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

    assertThat(NetworkIdentityReader.hardwareOf("192.168.1.1", table))
        .contains("02:0a:00:00:00:b1");
  }

  @Test
  void aNewLeaseIsTheSameSubnet() {
    assertThat(NetworkIdentityReader.subnet(InetAddress.ofLiteral("10.1.255.9"), 21))
        .isEqualTo("10.1.248.0/21");
  }

  private PlainHttpPolicy savedHere() {
    return savedOn(networks.of(BOX, false));
  }

  private PlainHttpPolicy savedOn(Set<String> identities) {
    return new PlainHttpPolicy(false, new SavedNetworkCheck(BOX, identities, networks));
  }

  private List<String> dialled(PlainHttpPolicy policy) throws ConnectFailureException {
    List<InetAddress> resolved = Stream.of(answers.split(" ")).map(InetAddress::ofLiteral).toList();
    return policy.select(BOX, resolved).stream().map(InetAddress::getHostAddress).toList();
  }

  private void assertShut(PlainHttpPolicy policy, String why) {
    assertThatThrownBy(() -> dialled(policy)).hasMessageContaining(why);
  }
}
