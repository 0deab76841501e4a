package wakeline.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import org.junit.jupiter.api.Test;

class SystemSensorsTest {
  private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");

  private final MachineSensors sensors = new SystemSensors();

  @Test
  void oshiSeesAnInterfaceThatHasNoHardwareAddress() {
    assertThat(sensors.snapshot().addresses())
        .extracting(MachineSnapshot.Address::ip)
        .contains(LOOPBACK);
    assertThat(sensors.uptime()).isPositive();
  }

  @Test
  void loopbackIsReachedFromLoopback() {
    assertThat(sensors.sourceToward(sensors.resolve("127.0.0.1").getFirst())).contains(LOOPBACK);
    assertThat(sensors.holds(LOOPBACK)).isTrue();
    assertThat(sensors.holds(InetAddress.ofLiteral("203.0.113.77"))).isFalse();
  }
}
