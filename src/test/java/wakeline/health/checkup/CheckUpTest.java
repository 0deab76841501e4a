package wakeline.health.checkup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.ProcessInfo;
import wakeline.health.checkup.CheckUpItem.Grade;
import wakeline.health.cron.CronJob;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Units;
import wakeline.hermes.home.HermesService;

class CheckUpTest {
  private static final SupervisorSupport HERMES =
      HermesService.supervisorSupport("/home/me/.hermes", "");
  private static final List<String> SOUND =
      List.of(
          "Restart=always",
          "RestartUSec=5s",
          "RestartPreventExitStatus=78",
          "WatchdogUSec=2min",
          "StartLimitIntervalUSec=10s",
          "StartLimitBurst=5",
          "UnitFileState=enabled",
          "TriggeredBy=g.timer");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          /home/me/.hermes            | "" | hermes gateway install
          /home/me/.hermes/profiles/a | a  | hermes -p 'a' gateway install
          /srv/my agent               | "" | HERMES_HOME='/srv/my agent' hermes gateway install
          /srv/h/profiles/a           | a  | HERMES_HOME='/srv/h' hermes -p 'a' gateway install
          """)
  void aFixIsAimedAtThisHome(String home, String profile, String command) {
    assertThat(HermesService.supervisorSupport(home, profile).install()).isEqualTo(command);
  }

  @Test
  void aSoundUnitNeedsNoFixAndALimitThatCannotBeReachedIsNone() {
    assertThat(items("")).hasSize(6).allMatch(it -> it.grade() == Grade.GOOD && it.fix().isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UnitFileState=disabled    | at boot              | systemctl --user enable 'g.service'
          Linger=no                 | logged in            | loginctl enable-linger
          Restart=on-failure;SuccessExitStatus=75 | stay down | RestartForceExitStatus=75
          RestartPreventExitStatus= | over and over        | RestartPreventExitStatus=78
          WatchdogUSec=infinity     | frozen               | gateway.systemd_watchdog_seconds
          RestartUSec=100ms         | 5 starts within 10 s | StartLimitIntervalSec=0
          TriggeredBy=              | Not by anything      | enable --now 'g.timer'
          """)
  void eachWeakSpotIsFoundAloneWithItsFix(String change, String answer, String fix) {
    List<CheckUpItem> weak = items(change).stream().filter(it -> it.grade() != Grade.GOOD).toList();
    assertThat(weak).hasSize(1);
    assertThat(weak.getFirst().answer()).contains(answer);
    assertThat(weak.getFirst().fix()).contains(fix);
  }

  @Test
  void noSupervisorIsBadAndAnUnseenOneIsNotGood() {
    assertThat(CheckUp.of(new Supervision.None("None."), ProcessInfo.UNKNOWN, HERMES))
        .singleElement()
        .returns(Grade.BAD, CheckUpItem::grade)
        .returns("hermes gateway install", CheckUpItem::fix);
    assertThat(CheckUp.of(new Supervision.Unknown("No bus."), ProcessInfo.UNKNOWN, HERMES))
        .singleElement()
        .returns(Grade.UNKNOWN, CheckUpItem::grade);
  }

  @ParameterizedTest
  @CsvSource({
    "WEAK, ACTIVE, Watchdog, check.sh",
    "WEAK, ACTIVE, Hourly, Check that the gateway is running and restart it if not",
    "WEAK, ACTIVE, Pulse, gateway_health.py",
    "GOOD, PAUSED, Gateway watchdog, check.sh",
    "GOOD, ACTIVE, Disk watchdog, ~/.hermes/scripts/disk.sh",
    "GOOD, ACTIVE, News, Summarise the Hermes release notes"
  })
  void findsAJobThatWatchesItsOwnGateway(
      Grade grade, CronJob.State state, String name, String work) {
    var job =
        new CronJob(
            "a'1", name, null, "", work, false, state, null, null, null, "", List.of(), false);
    CheckUpItem item = SelfMonitoringJobs.among(List.of(job), HERMES);
    assertThat(item.grade()).isEqualTo(grade);
    assertThat(item.fix().startsWith("hermes cron pause 'a'\\''1'\n"))
        .isEqualTo(grade == Grade.WEAK);
  }

  private static List<CheckUpItem> items(String changes) {
    String[] lines =
        Stream.concat(Stream.of(changes.split(";")), SOUND.stream()).toArray(String[]::new);
    return CheckUp.of(Units.user(lines), ProcessInfo.UNKNOWN, HERMES);
  }
}
