-- Every row ever read or added, with people's corrections applied. The register is those that are `live`.
WITH RECURSIVE withdrawals AS (
    SELECT bid, version, max(reach) AS reach, max(seq) AS seq
    FROM (SELECT bid, unnest(withdraws) AS version, reach, seq FROM change_rulings WHERE state = 'accepted')
    GROUP BY bid, version
),

-- A split or a merge signs its rows away `into` others. It dismisses no wording.
corrections AS (
    SELECT
        bid,
        version,
        arg_max(action, seq) FILTER (action <> 'reclassify_rows') = 'dismiss_rows' AS dismissed,
        arg_max(as_knockout, seq) FILTER (action = 'dismiss_rows') AS dismissed_as_knockout,
        bool_or(as_knockout) FILTER (action = 'reclassify_rows') AS reclassified_as_knockout,
        max(seq) FILTER ((detail ->> 'was') = 'withdrawn') AS reinstated,
        flatten(list(from_json(detail -> 'undoes', '["INTEGER"]')) FILTER (action = 'restore_rows')) AS undoes,
        arg_max(detail ->> 'kind', seq) FILTER (action = 'reclassify_rows') AS kind,
        arg_max(detail ->> 'strength', seq) FILTER (action = 'reclassify_rows') AS strength,
        arg_max((detail ->> 'needs_proof')::BOOLEAN, seq) FILTER (action = 'reclassify_rows') AS needs_proof
    FROM (
        SELECT *, (detail ->> 'knockout') IS NOT DISTINCT FROM 'true' AS as_knockout
        FROM decided
        WHERE action IN ('dismiss_rows', 'restore_rows', 'reclassify_rows') AND (detail ->> 'into') IS NULL
    )
    GROUP BY bid, version
),

moved AS (
    SELECT placements.*
    FROM placements
    JOIN pack_listing USING (bid, received)
    WHERE taken_up
    QUALIFY row_number() OVER (PARTITION BY bid, number ORDER BY received DESC) = 1
),

-- What was decided about a wording as an ordinary row does not hold where it comes back as a knock-out.
stored AS MATERIALIZED (
    SELECT
        row.* EXCLUDE (withdrawn) REPLACE (
            coalesce(moved.received, row.received) AS received,
            coalesce(moved.ref, row.ref) AS ref,
            coalesce(moved.section, row.section) AS section,
            coalesce(moved.location, row.location) AS location,
            coalesce(moved.place, row.place) AS place,
            if(
                'knockout' IN (row.kind, moved.kind) AND reclassified_as_knockout IS NOT TRUE,
                'knockout',
                coalesce(corrections.kind, row.kind)
            ) AS kind,
            coalesce(corrections.strength, moved.strength, row.strength) AS strength,
            coalesce(corrections.needs_proof, row.needs_proof) AS needs_proof
        ),
        dismissed,
        dismissed_as_knockout,
        undoes,
        (row.withdrawn AND reinstated IS NULL)
        OR coalesce(row.number <= withdrawals.reach AND withdrawals.seq > coalesce(reinstated, 0), false) AS withdrawn
    FROM requirements AS row
    LEFT JOIN moved USING (bid, number)
    LEFT JOIN withdrawals USING (bid, version)
    LEFT JOIN corrections USING (bid, version)
),

-- A split or a merge lapses when a row that it came from is withdrawn or restored.
lineage AS (
    SELECT
        bid,
        made.number,
        source,
        bool_or(origin.withdrawn OR list_contains(coalesce(origin.undoes, []), made.number))
            OVER (PARTITION BY bid, made.number) AS lapsed
    FROM (SELECT bid, number, unnest(made_from) AS source FROM requirements) AS made
    JOIN (SELECT bid, number AS source, withdrawn, undoes FROM stored) AS origin USING (bid, source)
),

regrouped AS (
    SELECT bid, if(lapsed, number, source) AS number, bool_or(lapsed) AS lapsed
    FROM lineage
    GROUP BY 1, 2
),

-- A row that was split, merged or reworded from others stands where the first of them stood.
origins AS (
    SELECT bid, made.number, arg_max(earlier.number, (
        earlier.place = made.place,
        if(contains(earlier.text, made.text) OR starts_with(made.text, earlier.text), earlier.number, -earlier.number)
    )) AS origin
    FROM (
        SELECT bid, number, text, place, unnest(made_from) AS source FROM requirements
        UNION ALL
        SELECT bid, row.number, row.text, row.place, replaced.number
        FROM requirements AS row
        JOIN (SELECT bid, version AS change, unnest(withdraws) AS gone FROM change_rulings) USING (bid, change)
        JOIN (SELECT bid, version AS gone, number FROM requirements) AS replaced USING (bid, gone)
        WHERE replaced.number < row.number
    ) AS made
    JOIN (SELECT bid, number AS source, number, text, place FROM requirements) AS earlier USING (bid, source)
    GROUP BY bid, made.number
),

descents AS (
    SELECT bid, number, [origin, number] AS sequence FROM origins
    UNION ALL
    SELECT descents.bid, descents.number, list_prepend(origin, sequence)
    FROM descents
    JOIN origins ON origins.bid = descents.bid AND origins.number = sequence[1]
),

sequences AS (
    SELECT bid, number, arg_max(sequence, len(sequence)) AS sequence FROM descents GROUP BY bid, number
),

corrected AS (
    SELECT
        row.* EXCLUDE (withdrawn, change, dismissed, dismissed_as_knockout, undoes),
        'R' || row.number AS id,
        coalesce(sequences.sequence, [row.number]) AS sequence,
        file.name AS file,
        file.file_hash,
        file.role IS NOT DISTINCT FROM 'contract' AS in_contract,
        CASE
            WHEN regrouped.lapsed THEN 'undone'
            WHEN row.withdrawn THEN 'withdrawn'
            WHEN change.state <> 'accepted' THEN change.state
            WHEN NOT regrouped.lapsed THEN 'regrouped'
            WHEN dismissed AND (row.kind <> 'knockout' OR dismissed_as_knockout) THEN 'dismissed'
            ELSE 'live'
        END AS state,
        assignments.person AS assignee
    FROM stored AS row
    JOIN pack_files AS file ON file.bid = row.bid AND file.received = row.received
    LEFT JOIN change_rulings AS change ON change.bid = row.bid AND change.version = row.change
    LEFT JOIN regrouped ON regrouped.bid = row.bid AND regrouped.number = row.number
    LEFT JOIN sequences ON sequences.bid = row.bid AND sequences.number = row.number
    LEFT JOIN assignments ON assignments.bid = row.bid AND assignments.version = row.version
)

SELECT
    *,
    CASE
        WHEN kind = 'declaration' OR (kind = 'knockout' AND NOT needs_proof) THEN 'bid_lead'
        WHEN kind = 'submission_rule' THEN 'analyst'
        WHEN topic IN ('pricing', 'insurance', 'company standing') THEN 'commercial'
        WHEN kind = 'contract_term' OR topic = 'legal' THEN 'legal'
        WHEN topic IN ('security', 'data protection', 'hosting') THEN 'security'
        ELSE 'delivery'
    END AS owner_role
FROM corrected
