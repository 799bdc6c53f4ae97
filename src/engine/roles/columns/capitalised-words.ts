/** Words that a text may never write in lower case, and that are nobody's name. */
export const capitalisedWords: ReadonlySet<string> = new Set(
  `i a an the this that these those it we you he she they my our your there no not yes if as in on for to with given
  what why how when where which who whose is are was were do does did can could would should has have please sorry thanks
  thank hello hi help let tell give show list name find write rewrite explain describe summarize summarise translate
  answer solve compute calculate convert classify compare create generate make extract identify choose select complete
  continue fix debug implement prove suggest imagine suppose consider act ignore use return provide analyze analyse
  question context instruction input output example note
  monday tuesday wednesday thursday friday saturday sunday january february march july september october november december
  english spanish portuguese italian dutch polish russian ukrainian turkish arabic hindi chinese japanese korean swahili
  sql json xml html css csv yaml pdf url api http python java javascript typescript excel android ios windows linux`.split(
    /\s+/,
  ),
);
