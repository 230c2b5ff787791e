-- Changes whenever anything of the firm's does that every bid's draft or checks read.
SELECT sum(hash(t)) FROM facts AS t WHERE bid IS NULL;
SELECT sum(hash(t)) FROM deviation_reasons AS t;
SELECT sum(hash(t)) FROM past_proposals AS t;
SELECT sum(hash(t)) FROM evidence AS t;
SELECT sum(hash(t)) FROM passages AS t;
SELECT sum(hash(t)) FROM knowledge AS t;
SELECT sum(hash(t)) FROM outcomes AS t;
SELECT sum(hash(t)) FROM settings AS t WHERE key LIKE 'firm%' OR key = 'template';
SELECT sum(hash(seq, signature)) FROM decisions
WHERE action IN (
    'approve_evidence', 'reject_evidence', 'retire_evidence', 'remove_past_proposal', 'set_knowledge', 'remove_person'
);
SELECT sum(hash(seq, signature)) FROM decisions WHERE action = 'confirm_assumption' AND bid IS NULL;
