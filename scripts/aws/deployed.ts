import {
  BedrockAgentCoreControlClient,
  type EvaluatorSummary,
  type OnlineEvaluationConfigSummary,
  paginateListEvaluators,
  paginateListOnlineEvaluationConfigs,
} from "@aws-sdk/client-bedrock-agentcore-control";
import { awsNameOf, type Registered } from "../../core/contract/aws-names.js";
import type { Contract } from "../../core/contract/contract.js";
import { IncompleteError } from "../errors.js";
import { callAws, clientConfig } from "./call.js";
import { deployCommand } from "./deploy-command.js";

const PAGE_SIZE = 100;

/** What a contract has on AgentCore. */
export class DeployedEvaluators {
  readonly client: BedrockAgentCoreControlClient;
  private listed: Promise<EvaluatorSummary[]> | undefined;

  constructor(
    private readonly contract: Contract,
    private readonly stage: string | undefined,
  ) {
    this.client = new BedrockAgentCoreControlClient(clientConfig(contract));
  }

  /** The id that Evaluate takes. Throws unless the evaluator is deployed and active. */
  async idOf(evaluator: Registered): Promise<string> {
    if (evaluator.builtin) return evaluator.scorer;
    const awsName = awsNameOf(this.contract.name, this.stage, evaluator);
    const found = (await this.all()).find(({ evaluatorName }) => evaluatorName === awsName);
    const deploy = deployCommand(this.contract, this.stage);
    if (!found?.evaluatorId) {
      const region = await this.client.config.region();
      throw new IncompleteError(
        `the evaluator ${evaluator.name} is not deployed in ${region} (as ${awsName}). Run ${deploy}, or check --stage and the Region`,
      );
    }
    if (found.status === "ACTIVE") return found.evaluatorId;
    const remedy = /^(?:CREAT|UPDAT)ING$/.test(found.status ?? "") ? "Wait for the deployment to end" : `Run ${deploy}`;
    throw new IncompleteError(`the evaluator ${evaluator.name} is ${found.status}, not ACTIVE. ${remedy}`);
  }

  /** The evaluators of the whole account, listed once. */
  all(): Promise<EvaluatorSummary[]> {
    this.listed ??= this.list("ListEvaluators", paginateListEvaluators, (page) => page.evaluators);
    return this.listed;
  }

  /** The online configs of the whole account. */
  onlineConfigs(): Promise<OnlineEvaluationConfigSummary[]> {
    const paginate = paginateListOnlineEvaluationConfigs;
    return this.list("ListOnlineEvaluationConfigs", paginate, (page) => page.onlineEvaluationConfigs);
  }

  private list<Page, Item>(
    operation: string,
    paginate: (
      config: { client: BedrockAgentCoreControlClient; pageSize: number },
      input: object,
    ) => AsyncIterable<Page>,
    itemsOf: (page: Page) => Item[] | undefined,
  ): Promise<Item[]> {
    return callAws(`bedrock-agentcore:${operation}`, async () => {
      const items: Item[] = [];
      for await (const page of paginate({ client: this.client, pageSize: PAGE_SIZE }, {}))
        items.push(...(itemsOf(page) ?? []));
      return items;
    });
  }
}
