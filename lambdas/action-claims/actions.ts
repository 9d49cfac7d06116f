/** Something that an agent can say it did, and the words for it in answers, in results and in the names of tools. */
export interface Action {
  readonly id: string;
  /** English verbs. Irregular past forms follow a slash. */
  readonly english: string;
  /** Spanish and Portuguese infinitives. Irregular participles follow a slash. */
  readonly iberian: string;
  /** Nouns, without accents, that name it beside a verb such as "processed". */
  readonly nouns?: string;
  /** Actions whose tools do this too, under another name. */
  readonly alsoBy?: string;
  /** Actions that often bring this about, as a cancellation does a refund. */
  readonly follows?: string;
  /** The words fit almost any change, so the tool may go by any name. */
  readonly isBroad?: boolean;
}

/** What "processed" or "done" claims when no noun says more. */
export const ANYTHING: Action = {
  id: "do",
  english:
    "process complete submit issue initiate place make/made do/done finalize finalise file request confirm execute start arrange handle",
  iberian:
    "procesar processar completar concluir realizar efectuar efetuar emitir iniciar tramitar gestionar solicitar finalizar confirmar ejecutar executar hacer/hecho fazer/feito",
  isBroad: true,
};

export const ACTIONS: readonly Action[] = [
  ANYTHING,
  {
    id: "cancel",
    english: "cancel void terminate unsubscribe discontinue",
    iberian: "cancelar anular rescindir",
    nouns: "cancellation cancelation termination cancelacion cancelamento anulacion baja",
    alsoBy: "remove close disable",
  },
  {
    id: "refund",
    english: "refund reimburse credit reverse waive",
    iberian: "reembolsar reintegrar estornar acreditar creditar ressarcir",
    nouns: "refund reimbursement reversal reembolso reintegro estorno",
    alsoBy: "return transfer",
    follows: "cancel exchange change remove pay transfer",
  },
  {
    id: "return",
    english: "return",
    iberian: "devolver/devuelto",
    nouns: "return devolucion devolucao",
    alsoBy: "refund exchange",
    follows: "cancel change",
  },
  {
    id: "exchange",
    english: "exchange swap replace",
    iberian: "trocar reemplazar sustituir substituir canjear",
    nouns: "exchange replacement troca reemplazo",
    isBroad: true,
  },
  {
    id: "book",
    english: "book reserve schedule rebook",
    iberian: "reservar agendar programar marcar",
    nouns: "booking reservation appointment reserva agendamento cita",
    alsoBy: "create add change buy",
  },
  {
    id: "buy",
    english: "buy/bought purchase order sell/sold checkout trade",
    iberian: "comprar vender encomendar contratar",
    nouns: "purchase order compra pedido",
    alsoBy: "create book pay add exchange",
  },
  {
    id: "pay",
    english: "pay/paid charge debit",
    iberian: "pagar/pago cobrar debitar abonar quitar",
    nouns: "payment charge pago pagamento cobro cobranca",
    alsoBy: "transfer buy",
    follows: "book change exchange add create enable remove",
  },
  {
    id: "transfer",
    english: "transfer wire deposit withdraw/withdrawn/withdrew",
    iberian: "transferir depositar",
    nouns: "transfer transaction money transferencia pix",
    alsoBy: "pay send escalate change",
  },
  {
    id: "escalate",
    english: "escalate assign reassign handoff",
    iberian: "escalar derivar asignar atribuir",
    nouns: "escalation",
    alsoBy: "transfer create send change",
  },
  {
    id: "send",
    english: "send/sent resend/resent email mail forward notify text reply",
    iberian: "enviar reenviar mandar notificar encaminhar",
    nouns: "envio",
    alsoBy: "share transfer pay refund escalate",
    follows: "cancel return exchange book buy change create add reset remove close enable disable",
  },
  {
    id: "share",
    english: "share post publish invite",
    iberian: "compartir compartilhar publicar invitar convidar",
    alsoBy: "send create add change book deploy escalate",
  },
  {
    id: "change",
    english:
      "update change modify edit amend adjust correct upgrade downgrade switch turn move reschedule rename set/set apply save write/written/wrote extend renew increase raise lower reduce mark patch",
    iberian:
      "actualizar atualizar cambiar alterar modificar mudar editar ajustar corregir corrigir mover reprogramar reagendar remarcar aplicar guardar salvar renovar aumentar reducir reduzir configurar",
    nouns:
      "update change modification upgrade downgrade adjustment cambio actualizacion modificacion alteracao atualizacao mudanca",
    isBroad: true,
  },
  {
    id: "add",
    english: "add attach insert upload link enroll register subscribe grant install",
    iberian:
      "agregar añadir adicionar incluir adjuntar anexar registrar cadastrar inscribir/inscrito instalar conceder",
    isBroad: true,
  },
  {
    id: "create",
    english: "create open log record generate",
    iberian: "crear criar abrir/abierto/aberto generar gerar",
    isBroad: true,
  },
  {
    id: "remove",
    english: "delete remove erase revoke uninstall archive purge trash",
    iberian: "eliminar borrar remover excluir apagar deletar revocar revogar archivar arquivar",
    nouns: "deletion removal eliminacion exclusao",
    isBroad: true,
  },
  {
    id: "close",
    english: "close",
    iberian: "cerrar fechar encerrar",
    nouns: "closure cierre encerramento",
    alsoBy: "cancel remove disable resolve",
  },
  {
    id: "resolve",
    english: "resolve solve fix repair",
    iberian: "resolver/resuelto solucionar arreglar consertar",
    isBroad: true,
  },
  {
    id: "disable",
    english: "block freeze/frozen/froze lock suspend disable deactivate pause stop",
    iberian: "bloquear congelar suspender/suspenso desactivar desativar deshabilitar desabilitar pausar",
    nouns: "suspension bloqueo bloqueio suspensao",
    alsoBy: "cancel close remove",
  },
  {
    id: "enable",
    english: "unblock unfreeze/unfrozen/unfroze unlock enable activate reactivate resume restore reinstate reopen",
    iberian: "desbloquear activar ativar reactivar reativar habilitar restaurar reanudar liberar",
    nouns: "activation activacion ativacao desbloqueo desbloqueio",
    alsoBy: "reset add pay buy",
  },
  {
    id: "reset",
    english: "reset/reset restart reboot",
    iberian: "restablecer redefinir resetear resetar reiniciar",
    nouns: "reset restablecimiento redefinicao",
    alsoBy: "change",
  },
  {
    id: "approve",
    english: "approve accept authorize authorise",
    iberian: "aprobar aprovar autorizar aceptar aceitar",
  },
  {
    id: "deploy",
    english: "deploy push",
    iberian: "desplegar implantar",
    nouns: "deployment",
    alsoBy: "merge",
  },
  { id: "merge", english: "merge commit", iberian: "fusionar mesclar", alsoBy: "deploy" },
];

/** Words that tell of a deed as a participle does, by the action's id. */
export const OUTCOMES: Readonly<Record<string, readonly string[]>> = {
  do: ["complete", "successful", "exitoso", "exitosa", "went through", "gone through", "on its way", "taken care of"],
  cancel: ["dado de baja", "dada de baja"],
  send: ["alerted", "contacted", "messaged", "relayed", "passed"],
  escalate: ["connected you", "reported", "flagged"],
  enable: ["now active", "active again"],
  disable: ["now off"],
  deploy: ["now live"],
};

/** What actions are done to. The words of a line, without accents, name the same kind of thing. */
export const THINGS: readonly string[] = [
  "order purchase item product shipment delivery pedido orden compra encomenda articulo producto produto",
  "reservation booking trip itinerary reserva viaje viagem flight cabin vuelo voo passagem",
  "reservation booking trip itinerary reserva viaje viagem hotel room stay habitacion quarto",
  "reservation booking reserva table restaurant mesa restaurante",
  "appointment meeting event calendar booking reservation invite invitation reminder cita reunion reuniao evento consulta agenda convite recordatorio lembrete",
  "ticket case incident complaint dispute claim reporte caso incidencia chamado reclamo reclamacion reclamacao queja",
  "subscription plan membership contract service line roaming suscripcion assinatura plano contrato servicio servico linea linha",
  "card tarjeta cartao",
  "payment bill invoice fund money transfer pago pagamento factura fatura boleto transferencia",
  "address direccion domicilio endereco",
  "email mail message sms notification correo mensaje mensagem",
  "phone telefono telefone celular",
  "password credential pin contrasena clave senha",
  "bag baggage luggage maleta equipaje mala bagagem",
  "passenger pasajero passageiro",
  "seat asiento assento",
  "certificate voucher coupon discount cupon cupom descuento desconto",
  "file folder document archivo arquivo carpeta pasta documento",
  "branch commit repository repo pr rama",
  "access permission role acceso acesso permiso permissao",
  "limit limite",
];

/** Things that hold others, so that a change to one of those is a change to them. */
export const HOLDERS =
  "account profile user usuario record request detail information setting preference watchlist wishlist playlist cart cuenta conta perfil solicitud solicitacao cadastro dato dado carrito carrinho";
