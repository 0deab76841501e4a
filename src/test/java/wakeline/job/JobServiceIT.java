package wakeline.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import wakeline.cli.CommandRun;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.Schedule;
import wakeline.hermes.cron.RestJobGateway;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.io.Json;
import wakeline.job.JobService.Creation;
import wakeline.job.JobService.RunStart;
import wakeline.net.GatewayAddress;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealGateway;
import wakeline.rig.RealHermes;

/** Changes jobs on a real Hermes, and loses some of its replies. */
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JobServiceIT {
  private static final String PROMPT = "Say \"Grüße\" & 100%\non two lines";
  private static final JobDraft DRAFT =
      new JobDraft("Greeting", PROMPT, new Schedule.Cron("0 9 1 1 *"), "local");
  private static RealHermes hermes;

  private final List<String> changesSent = new ArrayList<>();
  private boolean losesNextReply;
  private boolean goesDownAfterIt;
  private boolean down;
  private Instant now = Instant.now();
  private JobService jobs;
  private JobService otherClient;

  @BeforeAll
  static void start() throws Exception {
    hermes = RealHermes.launch();
  }

  @AfterAll
  static void stop() {
    if (hermes != null) {
      hermes.close();
    }
  }

  @BeforeEach
  void connect() {
    JobGateway real = gatewayAt(hermes.url());
    InvocationHandler lossy =
        (_, method, arguments) -> {
          if (down) {
            throw new IOException("The gateway is not connected.");
          }
          Object reply;
          try {
            reply = method.invoke(real, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
          if (!List.of(List.class, Optional.class).contains(method.getReturnType())) {
            onChange(method.getName());
          }
          return reply;
        };
    jobs =
        new JobService(
            (JobGateway)
                Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {JobGateway.class}, lossy),
            () -> now,
            () -> {});
    otherClient = new JobService(real, () -> now, () -> {});
  }

  private void onChange(String name) throws ReplyLostException {
    changesSent.add(name);
    if (losesNextReply) {
      losesNextReply = false;
      down = goesDownAfterIt;
      throw new ReplyLostException("The connection broke.");
    }
  }

  @AfterEach
  void deleteJobs() throws IOException {

    for (StoredJob job : otherClient.list()) {
      otherClient.delete(job.id());
    }
  }

  @Test
  void eachKindOfScheduleIsReadBackAsItWasSaved() throws IOException {
    String id = create();
    assertThat(jobs.get(id).draft()).isEqualTo(DRAFT);

    Instant tomorrow = Instant.now().plus(Duration.ofDays(1)).truncatedTo(ChronoUnit.MINUTES);
    for (Schedule schedule :
        List.of(
            new Schedule.Every(Duration.ofMinutes(90)), new Schedule.Once(Optional.of(tomorrow)))) {
      var next = new JobDraft("Renamed", PROMPT, schedule, "local");
      jobs.update(id, jobs.get(id).draft(), next);
      assertThat(jobs.get(id).draft()).isEqualTo(next);
    }
    assertThat(jobs.get(id).job().nextRunAt()).isEqualTo(tomorrow);
    assertThat(jobs.deliveryTargets()).startsWith(DeliveryTarget.NOWHERE);
  }

  @Test
  void aRefusalGivesHermessReasonAndIsNotInDoubt() {
    assertThatThrownBy(
            () ->
                jobs.newJob()
                    .save(new JobDraft("", PROMPT, new Schedule.Cron("99 9 * * *"), "local")))
        .isNotInstanceOf(ReplyLostException.class)
        .hasMessageContaining("Invalid cron expression");
  }

  @Test
  void anEditKeepsAnotherClientsChangeOrRefusesToOverwriteIt() throws IOException {
    String id = create();
    otherClient.update(id, DRAFT, new JobDraft("Theirs", PROMPT, DRAFT.schedule(), "local"));

    jobs.update(id, DRAFT, new JobDraft("Greeting", "Ours", DRAFT.schedule(), "local"));
    assertThatThrownBy(
            () -> jobs.update(id, DRAFT, new JobDraft("Ours", PROMPT, DRAFT.schedule(), "local")))
        .hasMessageContaining("changed elsewhere");

    assertThat(jobs.get(id).draft())
        .isEqualTo(new JobDraft("Theirs", "Ours", DRAFT.schedule(), "local"));
  }

  @Test
  void aConnectionThatBreaksAfterTheRequestLeavesItInDoubt() throws IOException {
    String id = create();
    try (FaultRelay relay = FaultRelay.start(hermes.url())) {
      CompletableFuture<Void> reset = relay.cutAfterRequest(1).thenRunAsync(relay::reset);

      assertThatThrownBy(() -> gatewayAt(relay.url()).setPaused(id, true))
          .isInstanceOf(ReplyLostException.class);
      reset.join();
      assertThat(relay.acceptedConnections()).as("it is not sent again").isOne();
    }
  }

  @Test
  void aChangeWhoseReplyIsLostIsConfirmedByALook() throws IOException {
    losesNextReply = true;
    String id = create();
    losesNextReply = true;
    jobs.setPaused(id, true);
    assertThat(jobs.get(id).job().state()).isEqualTo(CronJob.State.PAUSED);
    losesNextReply = true;
    jobs.delete(id);

    assertThat(jobs.list()).isEmpty();
    assertThat(changesSent).hasSize(3);
  }

  @Test
  void aSecondTryAfterAnOutageCreatesNoSecondJob() throws IOException {
    losesNextReply = true;
    goesDownAfterIt = true;
    JobService.NewJob wanted = jobs.newJob();
    assertThatThrownBy(() -> wanted.save(DRAFT))
        .hasMessageStartingWith("Whether the job was created is unknown.");
    down = false;
    var corrected = new JobDraft("Greeting", "Corrected", DRAFT.schedule(), "local");

    assertThat(wanted.save(corrected)).isEqualTo(Creation.CREATED_EARLIER);
    assertThat(jobs.list()).extracting(StoredJob::draft).containsExactly(corrected);
    assertThat(jobs.newJob().save(DRAFT)).as("another job").isEqualTo(Creation.CREATED);
  }

  @Test
  void aRunLongAfterALostReplyIsSent() throws IOException {
    String id = create();
    losesNextReply = true;
    goesDownAfterIt = true;
    assertThatThrownBy(() -> jobs.run(id)).isInstanceOf(ReplyLostException.class);
    down = false;
    now = now.plus(Duration.ofDays(3));

    jobs.run(id);

    assertThat(changesSent).containsExactly("create", "run", "run");
  }

  @Test
  void aSingleRunThatIsMadeToRepeatLosesItsLimitOfOne() throws IOException {
    var once =
        new Schedule.Once(
            Optional.of(now.plus(Duration.ofDays(1)).truncatedTo(ChronoUnit.MINUTES)));
    jobs.newJob().save(new JobDraft("Greeting", PROMPT, once, "local"));
    StoredJob job = jobs.list().getFirst();
    jobs.setPaused(job.id(), true);
    now = now.plus(Duration.ofDays(2));
    assertThatThrownBy(() -> jobs.setPaused(job.id(), false))
        .hasMessageContaining("time has passed");

    jobs.update(job.id(), job.draft(), DRAFT);

    assertThat(restAt(hermes.url()).get("/api/cron/jobs/" + job.id()).at("/repeat/times").isNull())
        .isTrue();
  }

  @Test
  void aSecondTryAfterAnOutageStartsNoSecondRun() throws IOException {
    String id = create();
    losesNextReply = true;
    goesDownAfterIt = true;
    assertThatThrownBy(() -> jobs.run(id)).isInstanceOf(ReplyLostException.class);
    down = false;

    RunStart second = jobs.run(id);

    assertThat(second).isEqualTo(RunStart.TAKEN_EARLIER);
    assertThat(changesSent).containsExactly("create", "run");
  }

  @Test
  void aPausedJobIsNotResumedByARun() throws IOException {
    String id = create();
    jobs.setPaused(id, true);

    assertThatThrownBy(() -> jobs.run(id)).hasMessageContaining("Resume it first");

    assertThat(jobs.get(id).job().state()).isEqualTo(CronJob.State.PAUSED);
  }

  @Test
  void aRunIsListedWithItsResultAndItsChat() throws IOException {
    String id = create();
    try (var service = new RealGateway(hermes)) {
      if (jobs.run(id) != RunStart.ENDED) {
        service.start();
      }
      await().atMost(Duration.ofMinutes(3)).until(() -> jobs.get(id).job().lastRunAt() != null);
    }

    assertThat(jobs.runs(id))
        .singleElement()
        .satisfies(
            run -> {
              assertThat(run.outcome()).isEqualTo(PastRun.Outcome.RESULT);
              assertThat(run.text()).startsWith("You said:");
              assertThat(run.chatId()).startsWith("cron_" + id);
            });
  }

  @Test
  void aScriptsRunsAreListedAndItsLastOutputReachesTheInbox() throws IOException {
    Path script = emptyScript();
    String id = createScriptJob("0 9 1 1 *");
    assertThat(jobs.runs(id)).isEmpty();

    String output = "Größe: 91%\n\n---\n**Status:** silent " + "x".repeat(200);
    runScript(id, script, "echo '" + output + "'");
    runScript(id, script, "echo 'No disk' >&2; exit 3");
    assertThat(jobs.latestScriptResult(id)).map(PastRun::text).hasValue(output);
    runScript(id, script, "true");

    List<PastRun> runs = jobs.runs(id);
    assertThat(runs)
        .extracting(PastRun::outcome)
        .containsExactly(
            PastRun.Outcome.NOTHING_TO_REPORT, PastRun.Outcome.FAILED, PastRun.Outcome.RESULT);
    assertThat(runs.get(1).text()).contains("No disk");
    assertThat(jobs.latestScriptResult(id)).hasValue(runs.getLast());
    assertThat(wakeline("inbox", "--json").each("text")).containsOnlyOnce("“Disk”: " + output);
  }

  @Test
  void theOutputOfAScriptThatRunsOnceOutlastsItsJob() throws IOException {
    Path script = emptyScript();
    String id = createScriptJob("2099-01-01T09:00:00");
    assertThat(jobs.latestScriptResult(id)).isEmpty();

    runScript(id, script, "echo Done");

    assertThat(jobs.latestScriptResult(id)).map(PastRun::text).hasValue("Done");
  }

  private Path emptyScript() throws IOException {
    Path folder = Files.createDirectories(hermes.home().resolve("scripts"));
    return Files.writeString(folder.resolve("disk.sh"), "");
  }

  private String createScriptJob(String schedule) throws IOException {
    ObjectNode job =
        Json.object()
            .put("name", "Disk")
            .put("schedule", schedule)
            .put("script", "disk.sh")
            .put("no_agent", true);
    return Json.text(restAt(hermes.url()).send("POST", "/api/cron/jobs", job), "id");
  }

  private void runScript(String id, Path script, String text) throws IOException {
    // Hermes names an output by its second, so a second run within it would replace the first.
    Instant notBefore = Instant.now().plusSeconds(1);
    await().until(() -> Instant.now().isAfter(notBefore));
    Files.writeString(script, text);
    if (jobs.run(id) != RunStart.ENDED) {
      new RealGateway(hermes)
          .gatewayHome()
          .host()
          .run(List.of("hermes", "cron", "tick"), new byte[0], Duration.ofMinutes(3));
    }
  }

  @Test
  void theCommandListsPausesResumesAndRuns() throws IOException {
    String id = create();

    assertThat(command("pause", id, "--json").lines().getFirst().toString())
        .isEqualTo(
            "{'id':'%s','name':'Greeting','schedule':'0 9 1 1 *','state':'paused','last_run':null,'next_run':null,'failure':null}"
                .formatted(id)
                .replace('\'', '"'));
    assertThat(command("run", id).exitCode()).isOne();
    assertThat(command("resume", id, "--json").each("next_run"))
        .singleElement()
        .asString()
        .endsWith("-01-01T09:00:00Z");
    assertThat(command("list").out()).contains(id + "  Greeting", "active; last run never");
    assertThat(command("run", id).exitCode()).isZero();
    assertThat(command("run", "Greeting").err()).contains("no job with the id Greeting");
  }

  private CommandRun command(String... arguments) {
    return wakeline("jobs", arguments);
  }

  private CommandRun wakeline(String command, String... arguments) {
    return CommandRun.of(
        Map.of(
            "WAKELINE_TOKEN",
            hermes.token(),
            "WAKELINE_KEYCHAIN",
            "off",
            "WAKELINE_HOME",
            hermes.home().resolve("wakeline").toString()),
        "",
        Stream.of(
                Stream.of(command),
                Stream.of(arguments),
                Stream.of("--url", hermes.url().toString()))
            .flatMap(it -> it)
            .toArray(String[]::new));
  }

  private String create() throws IOException {
    assertThat(jobs.newJob().save(DRAFT)).isEqualTo(Creation.CREATED);
    return otherClient.list().getFirst().id();
  }

  private static JobGateway gatewayAt(URI url) {
    return new RestJobGateway(restAt(url), "default");
  }

  private static HermesRest restAt(URI url) {
    return new HermesRest(GatewayAddress.parse(url.toString()), new SessionToken(hermes.token()));
  }
}
