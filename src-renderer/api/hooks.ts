import { keepPreviousData, QueryClient, queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import type { InputOf, OperationName, OutputOf } from "../../src-main/operations/index.ts";
import type { AppEvent, Progress } from "../../src-main/shared/events.ts";
import { callOperation } from "./client.ts";

// The owner is on this machine, so being offline changes nothing, and its events say when data is stale.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: false, staleTime: Infinity },
    mutations: { networkMode: "always" },
  },
});

/** A topic, or a topic and the id of the one thing to follow. */
export type Watch = AppEvent["topic"] | `${AppEvent["topic"]} ${string}`;

/** Reads from the owner, and reads again whenever something that it watches changes. */
export function useOperation<Name extends OperationName>(name: Name, input: InputOf<Name>, watches: Watch[]) {
  return useQuery({ ...queryFor(name, input, watches), placeholderData: keepPreviousData });
}

/** Starts a read that a view is about to make. */
export function prefetch<Name extends OperationName>(name: Name, input: InputOf<Name>, watches: Watch[]): void {
  void queryClient.prefetchQuery(queryFor(name, input, watches));
}

function queryFor<Name extends OperationName>(name: Name, input: InputOf<Name>, watches: Watch[]) {
  return queryOptions<OutputOf<Name>>({
    queryKey: [name, input],
    queryFn: ({ signal }) => callOperation(name, input, { signal }),
    meta: { watches },
  });
}

/** Does something in the owner, with its progress and a way to stop it. */
export function useAction<Name extends OperationName>(name: Name) {
  const [progress, setProgress] = useState<Progress>();
  const stopper = useRef<AbortController>(undefined);
  const mutation = useMutation<OutputOf<Name>, Error, InputOf<Name>>({
    mutationFn(input) {
      stopper.current = new AbortController();
      return callOperation(name, input, { signal: stopper.current.signal, progress: setProgress });
    },
    onSettled: () => setProgress(undefined),
  });
  const error = mutation.error?.name === "AbortError" ? null : mutation.error;
  return { ...mutation, error, progress, cancel: () => stopper.current?.abort() };
}
