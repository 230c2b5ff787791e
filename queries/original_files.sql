-- Every stored file, with the name that it came under and what it belongs to.
SELECT 'pack' AS kind, bid, NULL::VARCHAR AS part_of, name, file_hash FROM pack_files WHERE file_hash IS NOT NULL
UNION SELECT 'evidence', NULL, id, file_name, file_hash FROM evidence
UNION SELECT 'attachment', bid, deliverable, name, file_hash FROM attachments WHERE file_hash IS NOT NULL
UNION SELECT 'past_proposal', NULL, title, file.name, file.file_hash FROM past_proposals, unnest(files) AS listed(file)
UNION SELECT 'sealed', bid, 'candidate ' || number, file ->> 'name', file ->> 'file_hash'
    FROM candidates_sealed, unnest(files::JSON[]) AS listed(file)
ORDER BY ALL
