-- A matching names how far it read the log, and no longer holds every choice that it took in.
UPDATE matchings SET matching = json_merge_patch(matching, '{"precedents": null}');
