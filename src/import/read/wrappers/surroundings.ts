import type { Names, Metadata, When } from '../mention.ts';
import { HOST_PROMPT } from './landmarks.ts';

const PROMPT = new RegExp(
  String.raw`^\s*(?:\d+\. ?)?(?:(${HOST_PROMPT})|(?:[$%❯➜]|PS [^>]{1,100}>|sh-[\d.]+[#$]) |(?:# )?(?=(?:sudo )?(?:kubectl|oc|journalctl|systemctl|aws) [a-z-]|openstack volume show ))(.*)`,
);
const FILE_HEADING =
  /^\s*(?:==> (.+) <==|==== (?:START|END) logs for (.+) ====|-- (?:Logs begin|Journal begins|Reboot|Boot) .*)$/;
const RUNS_ON_THE_HOST = /^(?:sudo )?(?:journalctl|mount|findmnt|systemctl|cat|grep|tail|less|zcat|zgrep)\b/;
const COMMAND_OBJECT = /\b(?:get|describe) (?:-\S+ \S+ )?(no|nodes?|po|pods?|pv)[ /]([a-z0-9][\w.-]*)/;
const SHOWN_VOLUME =
  /^openstack .{0,200}?volume show (?:.{0,200} )?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b/;
const NAMED_HOST =
  /\bkubelet(?:\.log)? on (?!that|the|this|a )([a-z0-9][a-z0-9.-]*[a-z0-9])|(ip(?:-\d{1,3}){4})/;

export function hostNamedIn(text: string): string | undefined {
  const [, stated, address] = NAMED_HOST.exec(text) ?? [];
  return stated ?? address;
}

/** What the name of a file, and the prompts and headings in it, say about the lines that follow. */
export class Surroundings {
  /** The object that the last command or description was about. */
  subject: Names = {};
  host: string | undefined;
  /** Whether the last command was `aws ec2 describe-volumes`. */
  describesVolumes = false;
  /** The one volume that it asked about, which `--query` may have left out of the answer. */
  askedDisk: string | undefined;
  /** The id that the last command gave to `openstack volume show`. */
  shownVolume: string | undefined;
  #section = 0;
  #listedSubject: Names | undefined;

  constructor(fileName: string) {
    this.host = fileName
      .split('/')
      .map((part) => hostNamedIn(part.replace(/\.(?:log|txt|json|gz)\b.*/, '')))
      .findLast(Boolean);
  }

  nextSection(): void {
    this.#section++;
  }

  /** The subject of a description goes for one table of Events only. */
  enterEvents(header: string): void {
    this.nextSection();
    if (!/Reason|Seen/.test(header)) return;
    if (this.subject === this.#listedSubject) this.subject = {};
    this.#listedSubject = this.subject;
  }

  metadata(medium: Metadata['medium'], when: When): Metadata {
    return { medium, when, section: this.#section };
  }

  static isHeading(text: string): boolean {
    return PROMPT.test(text) || FILE_HEADING.test(text);
  }

  /** Gives the command, if the heading is a prompt. */
  enter(text: string): string {
    const [, prompt = '', command = ''] = PROMPT.exec(text) ?? [];
    if (text.trimStart().startsWith('-- ')) return '';
    const [, kind = '', name] = COMMAND_OBJECT.exec(command) ?? [];
    this.nextSection();
    this.subject = name ? { [kind === 'pv' ? 'pv' : kind.startsWith('no') ? 'node' : 'pod']: name } : {};
    this.describesVolumes = command.includes('describe-volumes');
    const [disk, otherDisk] = (this.describesVolumes && command.match(/vol-[0-9a-f]+/g)) || [];
    this.askedDisk = otherDisk ? undefined : disk;
    this.shownVolume = SHOWN_VOLUME.exec(command)?.[1];
    const promptHost = RUNS_ON_THE_HOST.test(command) ? /@([\w.-]+)/.exec(prompt)?.[1] : undefined;
    this.host = promptHost ?? hostNamedIn(command || text.replace(/\.log\b.*/, ''));
    return command;
  }

  /** A line such as `kubelet on node-a:`. */
  readCaption(text: string): void {
    if (text.length > 120 || !/^#* ?kubelet on \S+$|kubelet.*:\s*$/i.test(text)) return;
    this.nextSection();
    this.host = hostNamedIn(text);
  }
}
