import { BlockList } from "node:net";
import type { Field } from "../field.ts";
import { CIDR, holds, portNumber, portNumberOrName } from "./formats.ts";
import type { Refusal, Requirement, Requirements } from "./requirement.ts";
import { atLeastOne, atMostItems, atMostOne, forbidden, missing, required, wrong } from "./requirement.ts";

const portRange: Requirement = (it) => {
  const [first, last] = [it.at("port"), it.at("endPort")];
  if (!last.isPresent) return [];
  if (first.text && first.number === undefined) return forbidden(last, "beside a port's name", first);
  const isBackwards = (last.number ?? Infinity) < (first.number ?? 0);
  return isBackwards ? wrong(last, `${first} or more`, first) : missing(first, `beside ${last}`, last);
};

function isStrictlyInside(inner: string, outer: string): boolean {
  const [[part = "", partBits], [whole = "", wholeBits]] = [inner.split("/"), outer.split("/")];
  const family = whole.includes(":") ? "ipv6" : "ipv4";
  const range = new BlockList();
  range.addSubnet(whole, Number(wholeBits), family);
  return Number(partBits) > Number(wholeBits) && range.check(part, family);
}

function exceptions(block: Field): Refusal[] {
  const range = block.at("cidr");
  const isPlain = ({ text = "" }: Field): boolean => CIDR.test(text) && !/(^|\.)0\d/.test(text);
  return block
    .select("except.*")
    .filter((it) => isPlain(range) && isPlain(it) && !isStrictlyInside(it.text ?? "", range.text ?? ""))
    .flatMap((it) => wrong(it, `a smaller range inside ${range}`, range));
}

export const NETWORK_POLICY: Requirements = {
  NetworkPolicySpec: { policyTypes: atMostItems(2) },
  NetworkPolicyPort: { port: portNumberOrName, endPort: portNumber, ".": portRange },
  NetworkPolicyPeer: {
    ".": [
      atLeastOne("podSelector", "namespaceSelector", "ipBlock"),
      atMostOne("podSelector", "ipBlock"),
      atMostOne("namespaceSelector", "ipBlock"),
    ],
  },
  IPBlock: { cidr: [required, holds(CIDR)], "except.*": holds(CIDR), ".": exceptions },
};
