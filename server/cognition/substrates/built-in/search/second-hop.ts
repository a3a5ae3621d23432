// "Where does the lawyer live?" is answered by "my uncle is a lawyer" and "my uncle lives in Leeds".
// The best records are leads, and their other words find the rest.
import { bestRecords } from "./best-records.ts";
import type { IndexedRecord } from "./circle-index.ts";
import { inOneExchange } from "./exchanges.ts";
import { coverageOf, matchWords, type WordMatches } from "./match-words.ts";
import type { Query, QueryTerm } from "./read-question.ts";
import type { CircleSearch } from "./search-circle.ts";

export interface Candidate {
  record: IndexedRecord;
  search: CircleSearch;
  score: number;
}

export interface Lead extends Candidate {
  /** How likely it is to be the right one. The shares add up to one. */
  share: number;
  terms: QueryTerm[];
  links: WordMatches;
  bestLink: number;
  linked: IndexedRecord[];
}

export type HopSignals = ReturnType<typeof hopSignalsOf>;

const leadCount = 4;
const termsPerLead = 16;
const linksPerLead = 15;
const maxPostings = 10_000;
const nearTurns = 8;

/** Takes the candidates best first. */
export function followLeads(candidates: Candidate[], query: Query): Lead[] {
  const leads = candidates.slice(0, leadCount);
  const oddsOf = ({ score }: Candidate) => Math.exp((score - (leads[0]?.score ?? 0)) / 2);
  const allOdds = leads.reduce((sum, lead) => sum + oddsOf(lead), 0);
  return leads.map((lead) => {
    const { record, search } = lead;
    const terms = record.terms
      .filter(({ text, holders }) => holders > 1 && !query.terms.some((asked) => asked.text === text))
      .sort((one, other) => one.holders - other.holders)
      .slice(0, termsPerLead)
      .map(({ text }) => ({ text, weight: query.rarityOf(text) }));
    const links = matchWords(search.index, terms, query.meanLength, maxPostings);
    links.scores[record.slot] = 0;
    const best = bestRecords(search.index, links.scores, linksPerLead, query.admits);
    const nearby =
      record.thread?.slice(Math.max(0, record.depth - nearTurns), record.depth + nearTurns + 1) ?? [];
    const linked = [...best, ...nearby.flatMap((one) => (one && links.scores[one.slot] ? [one] : []))];
    return {
      ...lead,
      share: oddsOf(lead) / allOdds,
      terms,
      links,
      linked,
      bestLink: links.scores[best[0]?.slot ?? -1] || 1,
    };
  });
}

export function hopSignalsOf({ record, search }: Candidate, leads: Lead[], query: Query) {
  const signals = {
    lead: 0,
    link: 0,
    linkCoverage: 0,
    linkInExchange: 0,
    nearLead: 0,
    nearLink: 0,
    completesLead: 0,
  };
  for (const { record: lead, search: leadSearch, share, terms, links, bestLink } of leads) {
    if (lead === record) signals.lead = share;
    if (lead === record || leadSearch !== search) continue;
    const link = (links.scores[record.slot] ?? 0) / bestLink;
    const isInThread = lead.thread !== undefined && lead.thread === record.thread;
    const nearness = isInThread ? Math.exp(-Math.abs(record.depth - lead.depth) / nearTurns) : 0;
    const { held } = search.words;
    signals.link += share * link;
    signals.linkCoverage += share * coverageOf(links.held[record.slot] ?? 0, terms);
    signals.linkInExchange += inOneExchange(record, lead) ? share * link : 0;
    signals.nearLead += share * nearness;
    signals.nearLink += share * link * nearness;
    signals.completesLead +=
      share * coverageOf((held[record.slot] ?? 0) & ~(held[lead.slot] ?? 0), query.terms);
  }
  return signals;
}
