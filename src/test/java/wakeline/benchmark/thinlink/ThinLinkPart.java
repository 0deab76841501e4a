package wakeline.benchmark.thinlink;

/** What can be run by itself, in the order of the table. */
enum ThinLinkPart {
  TURN_BYTES,
  RECONNECT_BYTES,
  TURN,
  HUGE_TURN,
  RECONNECT,
  OPEN,
  ENTER,
  TLS,
  REPLY,
  IDLE,
  LIST,
  HEALTH,
  UPLOAD,
  MEMORY,
  APPROVAL,
  SWITCH,
  FURTHER
}
