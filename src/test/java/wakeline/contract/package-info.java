/**
 * What a client relies on from a gateway, checked on the wire and with none of Wakeline's code. The
 * same tests run on real Hermes and on the demo, so that the demo cannot drift. They ask a gateway
 * what it supports and never which gateway it is.
 */
package wakeline.contract;
