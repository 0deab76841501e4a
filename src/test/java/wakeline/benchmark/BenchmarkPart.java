package wakeline.benchmark;

/** What can be run by itself, in the order of the tables. */
enum BenchmarkPart {
  WAKE("Wake with the old socket black-holed, until usable"),
  DNS("Wake where the gateway's name leads to another address, until usable"),
  ADDRESS("Local address changes, until usable"),
  ENTER("Enter on a silently dead link, until accepted"),
  REPLY("Silent drop in mid-reply, until text flows"),
  IDLE("Silent drop while idle, until usable"),
  FROZEN("Server frozen for 25 s"),
  SLOW_CALL("One call that takes 27 s"),
  JITTER("Slow link with jitter"),
  CUTS("Random cuts against real Hermes"),
  SIMULATION("Simulated schedules"),
  RECONNECTS("Reconnects");

  final String title;

  BenchmarkPart(String title) {
    this.title = title;
  }
}
