package wakeline.hermes.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import wakeline.health.Evidence;
import wakeline.health.HealthEvent;
import wakeline.health.Life;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.Other;
import wakeline.health.supervisor.Supervision.Other.Reach;

/** From the facts of one look to the report on the gateway and on what runs inside it. */
record Classifier(Facts facts) {
  static final String MEND_ACCESS =
      "Check that the folder is the gateway's home, and that this account may read its files.";

  /** For how long a kill or a crash that is over is still worth a line. */
  private static final Duration RECENT = Duration.ofDays(7);

  Report report() {
    Report report = judge();
    return runElsewhere().map(by -> report.with(report.life().runElsewhere(by))).orElse(report);
  }

  /** What runs the gateway, if none may be started from here whatever the verdict. */
  private Optional<Other> runElsewhere() {
    Optional<Other> other =
        facts
            .supervision()
            .filter(Other.class::isInstance)
            .map(Other.class::cast)
            .filter(it -> it.reach() != Reach.PROGRAM);
    boolean unseen =
        switch (facts.sight().presence()) {
          case Presence.Alive _ -> false;
          case Presence.Elsewhere _ -> true;
          case Presence.Gone(boolean certain) ->
              facts.sight().tick() == Sight.Tick.ANSWERED || (!certain && serverSeesIt());
        };
    if (other.isPresent()) {
      // A container's own server may restart it, unless that is silent or misses it too.
      boolean byServer = facts.status().isPresent() && (!unseen || serverSeesIt());
      return byServer ? other : other.map(Other::outOfReach);
    }
    return unseen
        ? Optional.of(
            new Other(
                "The gateway runs in another container or virtual machine.",
                "Restart it there.",
                serverSeesIt() ? Reach.SERVER : Reach.NONE))
        : Optional.empty();
  }

  private Report judge() {
    Records records = facts.records();
    Optional<String> unreadable =
        HomeFile.RECORDS.stream()
            .map(records.unreadable()::get)
            .filter(Objects::nonNull)
            .findFirst();
    if (unreadable.isPresent()) {
      return blind(unreadable.get(), MEND_ACCESS);
    }
    Ending ending = Ending.of(facts);
    boolean endRecorded = ending.wasOrderly() || ending.watchdog().isPresent();
    return switch (facts.sight().presence()) {
      case Presence.Alive alive -> lingers(alive, ending) ? ended(ending) : living(alive);
      case Presence.Gone(boolean certain) ->
          endRecorded ? ended(ending) : vanished(ending, certain);
      case Presence.Elsewhere _ -> endRecorded ? ended(ending) : unseen();
    };
  }

  /** From a container, a process that is not found has crashed only if it has also gone quiet. */
  private Report vanished(Ending ending, boolean certain) {
    if (facts.sight().tick() == Sight.Tick.ANSWERED || serverSeesIt()) {
      return unseen();
    }
    Records records = facts.records();
    boolean fresh =
        ending.at().filter(at -> !facts.isOlder(at, Living.STALE)).isPresent()
            || (records.heartbeat().isEmpty()
                && records.state().isPresent()
                && records.ticked().filter(at -> !facts.isOlder(at, Living.STALE)).isPresent());
    Report ended = ended(ending);
    boolean onlyByAbsence =
        ended.row(Part.GATEWAY_LOOP).verdict() == Verdict.CRASHED
            && facts.service().filter(it -> it.state() != Supervision.State.STOPPED).isEmpty();
    if (certain || !fresh || !onlyByAbsence) {
      return ended;
    }
    String cause =
        "The gateway's process cannot be seen from here, and its records are fresh. It has just crashed, or it runs in another container.";
    String advice = "That will be clear within a minute and a half.";
    return blind(cause, advice)
        .with(Life.UNKNOWN.runElsewhere(new Other(cause, advice, Reach.NONE)));
  }

  /** Whether this very process has recorded its exit, and only has yet to vanish. */
  private static boolean lingers(Presence.Alive alive, Ending ending) {
    return ending
        .ledger()
        .filter(it -> it.exitCode().isPresent() && alive.pid().equals(OptionalLong.of(it.pid())))
        .isPresent();
  }

  private boolean serverSeesIt() {
    return facts.status().filter(Status::saysRunning).isPresent();
  }

  /** We cannot see the process, as from outside its virtual machine, and it may well exist. */
  private Report unseen() {
    var living = new Living(facts, new Presence.Alive(OptionalLong.empty(), false));
    Finding finding = living.finding();
    if (finding.verdict() == Verdict.WEDGED && !serverSeesIt()) {
      return blind(
          "Its heartbeat has stopped, and its process cannot be seen from here.",
          "Run “wakeline health” in its container, or on that container's Linux host.");
    }
    if (facts.status().isPresent() && !serverSeesIt()) {
      return living(
          living,
          finding.against("The server says that no gateway runs, but one is at work in its home."));
    }
    return facts.sight().presence() instanceof Presence.Gone
        ? living(
            living,
            finding.against(
                "The gateway is reported alive, but its process cannot be seen from here."))
        : living(living, finding);
  }

  private Report living(Presence.Alive alive) {
    var living = new Living(facts, alive);
    Finding finding = living.finding();
    boolean denied =
        finding.verdict() == Verdict.RUNNING && facts.status().isPresent() && !serverSeesIt();
    return living(
        living,
        denied
            ? finding.against("The server says that no gateway runs, but its process exists.")
            : finding);
  }

  /** After a relaunch these logs are all that is left of a crash or a kill. */
  private Finding unlessLogsAreClosed(Finding finding) {
    Optional<String> closed = facts.records().closedLog();
    if (closed.isEmpty() || finding.verdict() != Verdict.RUNNING) {
      return finding;
    }
    String summary = finding.summary() + " But a kill would go unseen: " + closed.get();
    return new Finding(Verdict.UNKNOWN, summary, MEND_ACCESS, finding.conflicts());
  }

  private Report living(Living living, Finding finding) {
    List<HealthEvent> traces = Traces.of(living);
    List<Evidence> evidence = new ArrayList<>(living.evidence());
    traces.stream()
        .filter(it -> it.watchdog().isPresent() || it.kind() == HealthEvent.Kind.CRASH)
        .filter(it -> !facts.isOlder(it.at(), RECENT))
        .max(Comparator.comparing(HealthEvent::at))
        .ifPresent(it -> evidence.add(facts.evidence("an earlier start", it.text(), it.at())));
    Life life = finding.verdict() == Verdict.WEDGED ? living.life().asFrozen() : living.life();
    return assemble(unlessLogsAreClosed(finding), evidence, Optional.of(living), life, traces);
  }

  private Report ended(Ending ending) {
    var ended = new Ended(facts, ending);
    Finding finding =
        serverSeesIt() && facts.sight().presence() instanceof Presence.Gone
            ? ended
                .finding()
                .against("The server says that a gateway runs, but it has recorded its end.")
            : ended.finding();
    // Before the ledger, only the exit log tells a crash from a stop by a signal.
    String exits = facts.records().unreadable().get(HomeFile.EXITS);
    if (exits != null && finding.verdict() == Verdict.CRASHED && ending.ledger().isEmpty()) {
      return blind("It is not running, and " + exits, MEND_ACCESS);
    }
    return assemble(
        finding, ending.evidence(facts), Optional.empty(), ended.life(), Traces.of(ended));
  }

  private Report assemble(
      Finding finding,
      List<Evidence> own,
      Optional<Living> living,
      Life life,
      List<HealthEvent> traces) {
    List<Evidence> evidence = new ArrayList<>(own);
    facts.supervision().map(this::evidence).ifPresent(evidence::add);
    facts
        .records()
        .unreadable()
        .forEach((file, why) -> evidence.add(new Evidence(file.path(), why)));
    var gateway =
        new Row(
            Part.GATEWAY_LOOP, finding.verdict(), finding.summary(), evidence, finding.advice());
    List<Row> rows = new ArrayList<>(new SideRows(facts, gateway, living).rows());
    rows.add(gateway);
    return new Report(facts.sight().now(), rows, finding.conflicts(), life, traces);
  }

  private Evidence evidence(Supervision supervision) {
    return facts.evidence(
        "supervisor", supervision.sentence(), facts.service().flatMap(Supervision.Managed::since));
  }

  private Report blind(String cause, String advice) {
    return Report.blind(facts.sight().now(), cause, advice);
  }
}
