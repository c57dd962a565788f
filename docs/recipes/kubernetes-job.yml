# Plays one scenario as an Indexed Job, one shard for each pod. It needs an image that has
# balance on its PATH, and a ReadWriteMany claim that holds the scenario and takes the shards.
#
#   kubectl apply -f kubernetes-job.yml
#   kubectl wait --for=condition=complete --timeout=24h job/balance
#   balance merge shard-*.json --out result.json    # wherever the claim is mounted
apiVersion: batch/v1
kind: Job
metadata:
  name: balance
spec:
  completionMode: Indexed
  completions: 8 # also the number after the slash in --shard
  parallelism: 8
  backoffLimit: 16
  podFailurePolicy:
    rules:
      # Bad input does not get better on another try.
      - action: FailJob
        onExitCodes:
          operator: In
          values: [2]
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: balance
          image: YOUR-IMAGE
          workingDir: /data
          command: [balance]
          args:
            - run
            - sweep.toml
            - --shard=$(INDEX)/8
            - --workers=2
            - --checkpoint=shard-$(INDEX).checkpoint
            - --out=shard-$(INDEX).json
          env:
            - name: INDEX
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          resources:
            requests:
              cpu: "2"
              memory: 256Mi
          volumeMounts:
            - name: data
              mountPath: /data
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: balance
