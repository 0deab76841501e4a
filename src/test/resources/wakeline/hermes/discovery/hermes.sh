#!/bin/sh
# Stands in for the hermes program. Files in STAGE steer it and record what it was asked.
# It knows five exact command lines, and any other counts as an attempt to start a gateway.
# The state "draining REASON" is that of a gateway which gives a reason for it.
cd 'STAGE' || exit 70
PATH=$PATH:/usr/bin:/bin
echo "$*" >> calls

endpoint() {
  printf '{"api_origin":"%s","instance_id":"%s"}' "$(cat origin)" "$instance"
}

attachable() {
  [ "$state" = ready ] || [ "$state" = 'draining restart_wait' ]
}

attach() {
  set -- $state
  verdict="\"state\":\"$1\",\"reason_code\":${2:+\"}${2:-null}${2:+\"}"
  if ! attachable; then
    echo "{\"endpoint\":null,\"message\":\"gateway $1: scripted\",$verdict}"
    exit 5
  fi
  mint attach
  echo "{\"endpoint\":$(endpoint),$verdict,\"ticket\":\"$ticket\"}"
}

mint() {
  count=$((count + 1))
  ticket="$1.$instance.$$.$count"
  echo "$ticket" >> minted
}

[ "$1" = -p ] && shift 2
case "$*" in
gateway*)
  [ -f probe ] || { echo "hermes gateway: error: invalid choice: '$2'" >&2; exit 2; }
  state=$(cat state) instance=$(cat instance)
  echo 'A banner from a login script'
  ;;
esac

case "$*" in
'gateway tickets --probe --json')
  cat probe
  ;;
'gateway attach --json')
  attach
  ;;
'gateway attach --recover --json')
  # As Hermes does, this starts a gateway whatever ended the last one.
  [ -f startable ] || { echo "$*" >> forbidden; exit 2; }
  state=$(cat startable)
  printf %s "$state" > state
  attach
  ;;
'gateway tickets --serve --json')
  echo $$ >> channels
  if ! attachable; then
    echo "{\"type\":\"error\",\"error\":{\"code\":\"$state\",\"message\":\"gateway $state\"}}"
    exit 5
  fi
  echo "{\"type\":\"hello\",\"protocol\":1,\"endpoint\":$(endpoint)}"
  while read -r line; do
    [ -f "deaf.$$" ] && continue
    id=${line#'{"id":'} && id=${id%%,*}
    purpose=${line#*'"purpose":"'} && purpose=${purpose%'"}'}
    state=$(cat state)
    if ! attachable || [ "$(cat instance)" != "$instance" ]; then
      echo "{\"id\":$id,\"ok\":false,\"error\":{\"code\":\"ticket_unavailable\"}}"
    elif grep -qF "\"$purpose\"" probe; then
      mint "$purpose"
      echo "{\"id\":$id,\"ok\":true,\"ticket\":\"$ticket\",\"expires_in\":30}"
    else
      echo "{\"id\":$id,\"ok\":false,\"error\":{\"code\":\"unsupported_purpose\"}}"
    fi
  done
  ;;
'serve --isolated --host 127.0.0.1 --port 0')
  env > environment
  [ -f stubborn ] && trap '' TERM
  echo $$ >> servers
  while [ -f slow ]; do sleep 0.02; done
  if [ -f failure ]; then
    sed "s/THE_TOKEN/$HERMES_DASHBOARD_SESSION_TOKEN/" failure >&2
    exit 1
  fi
  echo "HERMES_BACKEND_READY port=$(cat port)"
  exec sleep 600
  ;;
*)
  echo "$*" >> forbidden
  exit 2
  ;;
esac
