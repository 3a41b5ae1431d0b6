#!/usr/bin/env bash
# Runs a command beside a Slurm cluster of one node: with_slurm.sh COMMAND...
# It has a network and processes of its own, so it listens only on loopback and leaves nothing behind.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
  if ! unshare --net true || ! hash slurmctld slurmd munged ip; then
    echo "Skipped: this needs root, namespaces, and what \`common/cmake/setup.sh slurm\` installs."
    exit 77
  fi
  exec unshare --net --uts --pid --fork --kill-child --mount-proc "$0" --inside "$@"
fi
shift
ip link set lo up
ip address add 127.0.0.2/8 dev lo  # With only 127.0.0.1, the resolver tells Slurm that there is no IPv4.
hostname localhost

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
chmod 755 "$home"
export SLURM_CONF=$home/slurm.conf
cat > "$SLURM_CONF" << END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc) State=IDLE
PartitionName=all Nodes=localhost Default=YES State=UP
END

(umask 077 && head -c 128 /dev/urandom > "$home/munge.key")
munged --force --key-file "$home/munge.key" --socket "$home/munge.socket" \
  --pid-file "$home/munged.pid" --log-file "$home/munged.log" --seed-file "$home/munged.seed"
slurmctld -D > "$home/slurmctld.log" 2>&1 &
slurmd -D > "$home/slurmd.log" 2>&1 &
while ((SECONDS < 60)); do
  if [[ $(sinfo --noheader --format=%T 2> /dev/null) == idle ]]; then
    WARPBOOK_HAS_SLURM=1 "$@"
    exit
  fi
  sleep 0.5
done
tail "$home"/*.log
echo "Slurm did not start."
exit 1
