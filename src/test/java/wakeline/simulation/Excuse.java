package wakeline.simulation;

/**
 * Every reason for which the simulation accepts something that breaks a promise. A check may pass
 * on such grounds only by way of {@link Excuses}, so that each use is counted, printed and capped.
 */
enum Excuse {
  ABANDONED_PROMPT_RAN(2, "prompts that ran after the user had discarded or replaced them"),
  MISREAD_RERUN(22, "turns rerun after a crash and given another ending"),
  UNCHECKED_TURN(60, "turns left unchecked after one of the two above in their chat"),
  UNCHECKED_FAILURE(1, "other checks that failed in such a chat"),
  UNSEEN_APPROVAL(11, "commands approved on old Hermes by an Allow that a cut held back"),
  ASKED_AFTER_LATER_FAULT(15, "messages entered after a cut and unconfirmed after a later fault"),
  REPORTED_AGAIN(32, "turns reported again after a relaunch"),
  RERUN_REPLY_PREFIX(6, "replies of a rerun that begin with text from before the crash"),
  MISREAD_FAILURE(5, "failed turns on old Hermes shown as stopped or cut off"),
  MISREAD_STOP(4, "stopped turns given another ending"),
  MISREAD_CRASH(2, "turns that died in a tool call and were given another ending"),
  MARKED_GAP(14, "chats whose live text had a marked gap"),
  STOLEN_STREAM(1, "chats whose live text was wrong after a late call took their events"),
  UNKNOWN_ENDING(75, "turns whose ending no record shows, reported as unknown"),
  REPEATED_COPY(
      4, "chats on old Hermes that show a row twice after a compaction and another change"),
  DROPPED_FROM_QUEUE(1, "messages left unconfirmed after a Stop dropped them from the queue"),
  REWRITTEN(45, "messages that were not found or misread after an undo or a compaction");

  /** The most uses that the thousand schedules of {@link SimulationTest} may make. */
  final int cap;

  final String description;

  Excuse(int cap, String description) {
    this.cap = cap;
    this.description = description;
  }
}
