/** What open dialogs offer. The manifest has the same list. */
export const RESULTS_EXTENSIONS = ['jsonl', 'ndjson', 'json', 'eval', 'csv', 'tsv', 'parquet', 'gz'];
