import type { WrapperSyntax, Wrappers } from './wrapper-syntax.ts';

const IN_CONTAINER: WrapperSyntax = {
  valued: '-e --env --env-file -u --user --detach-keys --index',
  folder: '-w --workdir',
  detach: '-d --detach',
  operand: 'place',
};
const IN_NEW_CONTAINER: WrapperSyntax = {
  ...IN_CONTAINER,
  valued:
    `${IN_CONTAINER.valued} -a --attach -c --cpu-shares -h --hostname -l --label -m --memory -p --publish ` +
    '-v --volume --add-host --cap-add --cap-drop --cgroupns --cidfile --cpus --cpuset-cpus --device --dns ' +
    '--env-from-file --expose --gpus --group-add --health-cmd --health-interval --health-retries --health-timeout ' +
    '--ip --ipc --link --log-driver --log-opt --memory-swap --mount --name --net --network --network-alias --pid ' +
    '--pids-limit --platform --pod --pull --restart --runtime --secret --security-opt --shm-size --stop-signal ' +
    '--stop-timeout --sysctl --tmpfs --ulimit --userns --uts --volumes-from',
  entrypoint: '--entrypoint',
};
const COMPOSE: WrapperSyntax = {
  valued: '-f --file -p --project-name --project-directory --profile --env-file --ansi --progress --parallel',
  subcommands: {
    exec: { ...IN_CONTAINER, place: 'compose service' },
    run: { ...IN_NEW_CONTAINER, place: 'compose service' },
  },
};
const CONTAINER_VERBS: Wrappers = {
  exec: { ...IN_CONTAINER, place: 'container' },
  run: { ...IN_NEW_CONTAINER, place: 'image' },
};
const ENGINE: WrapperSyntax = {
  valued: '-c --context --connection -H --host -l --log-level --config',
  subcommands: { ...CONTAINER_VERBS, compose: COMPOSE, container: { subcommands: CONTAINER_VERBS } },
};
const CLUSTER = '-n --namespace -s --server --as --cluster --context --kubeconfig --request-timeout --user';
const IN_POD: WrapperSyntax = {
  valued: `${CLUSTER} -c --container -f --filename --pod-running-timeout`,
  operand: 'place',
  place: 'pod',
};

/** Programs that run a command in a container or on another machine. */
export const PLACE_WRAPPERS: Wrappers = {
  devcontainer: {
    subcommands: {
      exec: {
        valued:
          '--workspace-folder --config --override-config --container-id --id-label --remote-env --docker-path ' +
          '--log-level --log-format',
        place: 'devcontainer',
      },
    },
  },
  docker: ENGINE,
  'docker-compose': COMPOSE,
  kubectl: { valued: CLUSTER, subcommands: { exec: { ...IN_POD, commandAfter: '--' } } },
  nerdctl: ENGINE,
  oc: { valued: CLUSTER, subcommands: { exec: { ...IN_POD, commandAfter: '--' }, rsh: IN_POD } },
  podman: ENGINE,
  'podman-compose': COMPOSE,
  ssh: {
    valued: '-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w',
    inert: '-G -N -O -s -V -W',
    detach: '-f',
    operand: 'place',
    optionsAfterOperand: true,
    joins: true,
    place: 'host',
  },
  vagrant: {
    subcommands: { ssh: { script: '-c --command', operand: 'place', commandAfter: '--', place: 'vagrant machine' } },
  },
};
