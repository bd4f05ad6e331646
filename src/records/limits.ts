export const MEGABYTE = 1024 * 1024;

/** A file's format, fields and modulus are learned from this many of its first records. */
export const RECORDS_DESCRIBED = 100;
/** A file may hold one model after another, so the habits of each are also learned from places further on. */
export const PROBES = { places: 16, records: 8, bytes: MEGABYTE / 2 };

/** A million-token trace is about 4 MB. */
export const LARGEST_RECORD = 64 * MEGABYTE;
export const DEEPEST_NESTING = 1000;
/** Room for the top 20 log-probabilities of 40,000 tokens. */
export const MOST_OBJECTS_IN_A_RECORD = 2_000_000;
export const MOST_SAMPLES_IN_A_RECORD = 10_000;

/** An archive may expand to the larger of these. Real logs expand 5 to 30 times. */
export const LARGEST_EXPANSION = { bytes: 1024 * MEGABYTE, ratio: 200 };
export const MOST_ARCHIVE_ENTRIES = 1_000_000;
